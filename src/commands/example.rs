//! The footer of a command's help.

/// A test parses every example.
macro_rules! example {
    ($($line:literal),+) => {
        $crate::quoting::Quoting::SHELL.retold(concat!("Example:" $(, "\n  hpledger ", $line)+))
    };
}
pub(crate) use example;
