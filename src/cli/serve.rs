//! Starting the server, and telling people where it is.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread::JoinHandle,
};

use anstyle::AnsiColor;
use clap::Args;
use qrcode::{QrCode, render::unicode::Dense1x2};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Shell, demo, private_folder};
use crate::{
    error::{Error, Result},
    text::{Cell, Page, Show},
    web::{Door, PublicUrl, Site, Tokens, lan_address},
};

#[derive(Debug, Clone, Args)]
pub struct Serve {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7420)]
    pub port: u16,
    /// Listen on the local network too, and print the players' address as a QR code
    #[arg(long)]
    pub lan: bool,
    /// Make new addresses, so that the old ones stop working
    #[arg(long)]
    pub new_tokens: bool,
    /// Open the game master's screen in the browser
    #[arg(long)]
    pub open: bool,
    /// Where your tunnel or reverse proxy publishes the players' view, which gets a port of its own
    #[arg(long, value_name = "URL")]
    pub public_url: Option<PublicUrl>,
    /// That port, on this computer only [default: the one after --port]
    #[arg(long, value_name = "N", requires = "public_url")]
    pub public_port: Option<u16>,
}

#[derive(Serialize, JsonSchema)]
pub struct Addresses {
    game_master: String,
    players: String,
    /// The port that a proxy should pass the players on to, under `--public-url`.
    public_port: Option<u16>,
    #[serde(skip)]
    lan: bool,
    #[serde(skip)]
    are_new: bool,
    /// The ledger that the screen will offer to begin.
    #[serde(skip)]
    unbegun: Option<String>,
}

pub(super) fn serve(shell: Shell, options: &Serve) -> Result<()> {
    let (ledger, private_folder) = (whole_path(shell.path())?, private_folder()?);
    let kept = Tokens::kept(&private_folder, &ledger)?.filter(|_| !options.new_tokens);
    let interface = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let (port, listener) = listen(interface, options.port, "--port")?;
    let (mut doors, mut public_port) = (vec![(Door::Main { port, lan: options.lan }, listener)], None);
    let mut site = format!("http://{}:{port}", lan_address().filter(|_| options.lan).unwrap_or(Ipv4Addr::LOCALHOST));
    if let Some(url) = &options.public_url {
        let next = if options.port == 0 { 0 } else { port.wrapping_add(1) };
        let (port, listener) = listen(Ipv4Addr::LOCALHOST, options.public_port.unwrap_or(next), "--public-port")?;
        doors.push((Door::Public(url.clone()), listener));
        (site, public_port) = (format!("{}{}", url.origin, url.path), Some(port));
    }
    let (are_new, tokens) = (kept.is_none(), kept.unwrap_or_else(Tokens::fresh));
    tokens.keep(&private_folder, &ledger)?;
    let addresses = Addresses {
        game_master: format!("http://127.0.0.1:{port}/gm/{}/", tokens.master),
        players: format!("{site}/players/{}/", tokens.players),
        public_port,
        lan: options.lan,
        are_new,
        unbegun: (!ledger.exists()).then(|| shell.path().display().to_string()),
    };
    shell.console.answer(&addresses)?;
    if options.open {
        open_in_browser(addresses.game_master);
    }
    Site::new(port, private_folder, demo::nearest_to)?.serve(ledger, tokens, doors)
}

/// Gives the port that was taken, which for 0 is any. `flag` is how to ask for another.
pub(super) fn listen(interface: Ipv4Addr, port: u16, flag: &str) -> Result<(u16, TcpListener)> {
    TcpListener::bind((interface, port)).and_then(|listener| Ok((listener.local_addr()?.port(), listener))).map_err(
        |error| {
            Error::file(format!("cannot listen on port {port}: {error}"))
                .try_this(format!("choose another with {flag} N"))
        },
    )
}

/// The ledger need not exist yet, but its folder must.
fn whole_path(ledger: &Path) -> Result<PathBuf> {
    let in_its_folder = |_| {
        let whole = std::path::absolute(ledger)?;
        Ok(whole.parent().unwrap_or(&whole).canonicalize()?.join(whole.file_name().unwrap_or_default()))
    };
    ledger.canonicalize().or_else(in_its_folder).map_err(|error: std::io::Error| Error::io("open", ledger, error))
}

/// Opens the address from a thread of its own, since some openers wait for the browser to close.
pub(super) fn open_in_browser(address: String) -> JoinHandle<()> {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    std::thread::spawn(move || {
        if let Err(error) = Command::new(opener).arg(address).stdout(Stdio::null()).status() {
            eprintln!("warning: cannot open a browser with {opener}: {error}");
        }
    })
}

impl Show for Addresses {
    fn show(&self, page: &mut Page) {
        page.heading("Game master (keep this one to yourself):");
        page.unbroken(&self.game_master);
        page.heading(if self.lan || self.public_port.is_some() {
            "Players:"
        } else {
            "Players (on this computer; --lan opens it to their phones):"
        });
        page.unbroken(&self.players);
        if let Some(code) = QrCode::new(&self.players).ok().filter(|_| self.lan) {
            // Light on dark, as most terminals are, and held to that where colour is allowed.
            let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
            picture
                .lines()
                .for_each(|line| page.unbroken(Cell::new(line, AnsiColor::BrightWhite.on(AnsiColor::Black))));
        }
        page.blank();
        if let Some(port) = self.public_port {
            page.line(format!(
                "Point your proxy or tunnel at http://127.0.0.1:{port}, which has the players' view alone."
            ));
        }
        if let Some(file) = &self.unbegun {
            page.line(format!(
                "There is no {file} yet. The game master's screen offers to begin it, or to show the demo."
            ));
        } else if self.are_new {
            page.line("These addresses are new. Any given out before no longer work.");
        }
        page.line("Ctrl-C stops the server. Everything is saved as it is entered.");
    }
}
