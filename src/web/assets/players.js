// The players' view only ever reads.

import { swap } from "./page.js";
import { get, watch } from "./server.js";

void watch(async () => swap(await get("table")));
