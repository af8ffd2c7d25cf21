#!/bin/sh
# Opens your campaigns in the browser.
exec "$(dirname "$0")/hpledger" open "$@"
