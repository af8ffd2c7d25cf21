//! What the prompt and the browser share as a line is typed.
