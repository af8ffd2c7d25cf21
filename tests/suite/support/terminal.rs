//! `hpledger play` on a pseudo-terminal.

use std::{
    fs::File,
    io::{Read, Write},
    process::{Child, Command},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt},
    termios::{Winsize, tcsetwinsize},
};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    program: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    /// What has been shown since the last thing that was waited for.
    unread: Vec<u8>,
}

impl Terminal {
    /// Runs `play`, and returns once its prompt is waiting.
    pub fn start(play: &mut Command) -> Self {
        let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&near).and_then(|()| unlockpt(&near)).unwrap();
        tcsetwinsize(&near, Winsize { ws_row: 40, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let far = || rustix::fs::open(ptsname(&near, []).unwrap(), flags, Mode::empty()).unwrap();
        let program = play.env("TERM", "xterm").stdin(far()).stdout(far()).stderr(far()).spawn().unwrap();

        let (keyboard, (show, screen)) = (File::from(near), channel());
        let mut output = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while output.read(&mut bytes).is_ok_and(|length| length > 0 && show.send(bytes[..length].to_vec()).is_ok())
            {
            }
        });
        let mut terminal = Self { program, keyboard, screen, unread: Vec::new() };
        terminal.sees("> ");
        terminal
    }

    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// As a terminal that brackets a paste sends it, and then Enter.
    pub fn pastes(&mut self, text: &str) -> &mut Self {
        self.types(&format!("\x1b[200~{}\x1b[201~\r", text.replace('\n', "\r")))
    }

    /// Waits for `text`, and gives what was shown before it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        loop {
            if let Some(start) = self.unread.windows(text.len()).position(|shown| shown == text.as_bytes()) {
                let shown: Vec<_> = self.unread.drain(..start + text.len()).take(start).collect();
                return String::from_utf8_lossy(&shown).into_owned();
            }
            match self.screen.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("{text:?} never came, after:\n{:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// Waits until every line so far has been obeyed, and gives what was shown meanwhile.
    #[track_caller]
    pub fn settles(&mut self) -> String {
        let shown = self.types("help undo\r").sees("Usage:");
        self.sees("> ");
        shown
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
