//! Starting the server, and telling people where it is.

use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anstyle::AnsiColor;
use clap::Args;
use qrcode::{QrCode, render::unicode::Dense1x2};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Shell, private_folder};
use crate::{
    error::{Error, Result},
    ledger::Operator,
    text::{Cell, Page, Show},
    web::{Site, Tokens},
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
}

#[derive(Serialize, JsonSchema)]
pub struct Addresses {
    game_master: String,
    players: String,
    #[serde(skip)]
    lan: bool,
}

pub(super) fn serve(shell: Shell, options: &Serve) -> Result<()> {
    shell.open()?;
    let ledger = shell.path().canonicalize().map_err(|error| Error::io("open", shell.path(), error))?;
    let listener =
        TcpListener::bind((if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, options.port));
    let (port, listener) =
        listener.and_then(|listener| Ok((listener.local_addr()?.port(), listener))).map_err(|error| {
            Error::file(format!("cannot listen on port {}: {error}", options.port))
                .try_this("choose another with --port N")
        })?;
    let tokens = Tokens::for_ledger(&private_folder()?, &ledger, options.new_tokens)?;
    let host = lan_address().filter(|_| options.lan).unwrap_or(Ipv4Addr::LOCALHOST.into());
    shell.console.answer(&Addresses {
        game_master: format!("http://127.0.0.1:{port}/gm/{}/", tokens.master),
        players: format!("http://{host}:{port}/players/{}/", tokens.players),
        lan: options.lan,
    })?;
    Site { ledger, operator: Operator::from_env()?, tokens, port, lan: options.lan }.serve(listener)
}

/// A home network's address is likelier to be the wanted one than a container's or a tunnel's.
fn lan_address() -> Option<IpAddr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().map(|interface| interface.ip());
    addresses
        .filter(|address| address.is_ipv4() && !address.is_loopback())
        .min_by_key(|address| !address.to_string().starts_with("192.168."))
}

impl Show for Addresses {
    fn show(&self, page: &mut Page) {
        page.heading("Game master (keep this one to yourself):");
        page.unbroken(&self.game_master);
        page.heading(if self.lan { "Players:" } else { "Players (on this computer; --lan opens it to their phones):" });
        page.unbroken(&self.players);
        if let Some(code) = QrCode::new(&self.players).ok().filter(|_| self.lan) {
            // Light on dark, as most terminals are, and held to that where colour is allowed.
            let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
            picture
                .lines()
                .for_each(|line| page.unbroken(Cell::new(line, AnsiColor::BrightWhite.on(AnsiColor::Black))));
        }
        page.blank();
        page.line("Ctrl-C stops the server. Everything is saved as it is entered.");
    }
}
