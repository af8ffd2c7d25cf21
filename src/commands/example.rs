//! The footer of a command's help.

/// A test parses every example.
macro_rules! example {
    ($($line:literal),+) => {
        concat!("Example:" $(, "\n  hpledger ", $line)+)
    };
}
pub(crate) use example;
