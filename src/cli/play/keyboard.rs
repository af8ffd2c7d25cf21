//! Asking a question on a terminal.
//!
//! The line editor keeps what it has read ahead for its next line, so answers are read past it.

use std::io::{self, Read, Write};

/// The line typed after `question` appeared, with its line break. It is empty after Ctrl-C or Ctrl-D.
/// `None` if keys were waiting already, in which case nothing is shown and they are left unread.
#[cfg(unix)]
pub(super) fn ask(question: &str) -> io::Result<Option<String>> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    let set = |modes: &_| tcsetattr(io::stdin(), OptionalActions::Now, modes);
    let usual = tcgetattr(io::stdin())?;
    // A terminal that gathers lines would not count half of one as waiting.
    let mut key_by_key = usual.clone();
    key_by_key.local_modes.remove(LocalModes::ICANON);
    // Ctrl-C ends the line, and not the program.
    let mut answering = usual.clone();
    answering.local_modes.remove(LocalModes::ISIG);
    answering.special_codes[SpecialCodeIndex::VEOL] = usual.special_codes[SpecialCodeIndex::VINTR];

    let answer = (|| {
        set(&key_by_key)?;
        if rustix::io::ioctl_fionread(io::stdin())? > 0 {
            return Ok(None);
        }
        set(&answering)?;
        show_and_read(question).map(Some)
    })();
    set(&usual)?;
    answer
}

#[cfg(not(unix))]
pub(super) fn ask(question: &str) -> io::Result<Option<String>> {
    show_and_read(question).map(Some)
}

fn show_and_read(question: &str) -> io::Result<String> {
    write!(anstream::stdout(), "{question}").and_then(|()| io::stdout().flush())?;
    // A terminal gives one line to each read.
    let mut bytes = [0; 4096];
    let length = io::stdin().read(&mut bytes)?;
    if bytes[..length].ends_with(b"\n") {
        return Ok(String::from_utf8_lossy(&bytes[..length]).into_owned());
    }
    writeln!(io::stdout()).map(|()| String::new())
}
