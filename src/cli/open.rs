//! `open`: a shelf of campaigns, for those who want no terminal.

use std::{
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use clap::Args;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Shell, demo, private_folder,
    serve::{listen, open_in_browser},
};
use crate::{
    error::{Error, Result},
    text::{Page, Show},
    web::{Shelf, Site, Stand, id_of},
};

const USUAL_PORT: u16 = 7430;

#[derive(Debug, Clone, Args)]
pub struct Open {
    /// A folder of campaigns, or one ledger in it [default: hpledger in your documents]
    #[arg(value_name = "FOLDER|FILE")]
    pub place: Option<PathBuf>,
    /// The port to listen on; 0 takes any free one [default: as last time, or 7430, or any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub no_browser: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct ShelfAddress {
    shelf: String,
    folder: String,
    /// Another `open` was serving that folder, and goes on doing so.
    already_open: bool,
}

pub(super) fn open(shell: Shell, options: &Open) -> Result<()> {
    let ((folder, file), private_folder) = (place(options.place.as_deref())?, private_folder()?);
    let mut stand =
        Stand::of(&folder.canonicalize().map_err(|error| Error::io("open", &folder, error))?, &private_folder)?;
    let on = |port| listen(Ipv4Addr::LOCALHOST, port, "--port");
    let listening = match options.port {
        _ if stand.is_served_already() => None,
        Some(port) => Some(on(port)?),
        // Someone who has come by a double click has no way to ask for another.
        None => Some(on(stand.port().unwrap_or(USUAL_PORT)).or_else(|_| on(0))?),
    };
    listening.iter().try_for_each(|(port, _)| stand.listen_on(*port))?;
    let address = ShelfAddress {
        shelf: stand.address(),
        folder: folder.display().to_string(),
        already_open: listening.is_none(),
    };
    shell.console.answer(&address)?;
    let page = file.map(|file| format!("table?id={}", id_of(&file))).unwrap_or_default();
    let browser = (!options.no_browser).then(|| open_in_browser(address.shelf + &page));
    match listening {
        Some((port, listener)) => {
            Shelf::serve(Site::new(port, private_folder, demo::nearest_to)?, folder, stand, listener)
        }
        None => {
            browser.map(std::thread::JoinHandle::join);
            Ok(())
        }
    }
}

/// The shelf's folder, which is made if need be, and the ledger in it that was named.
fn place(named: Option<&Path>) -> Result<(PathBuf, Option<String>)> {
    let documents = || dirs::document_dir().or_else(|| Some(dirs::home_dir()?.join("Documents")));
    let path = named.map(Path::to_owned).or_else(|| Some(documents()?.join("hpledger")));
    let path = path.ok_or_else(|| Error::file("there is no home folder").try_this("name a folder"))?;
    let path = std::path::absolute(&path).map_err(|error| Error::io("open", &path, error))?;
    let is_ledger = path.extension().is_some_and(|ending| ending == "hpl") && !path.is_dir();
    match (path.parent().zip(path.file_name()), path.is_file()) {
        (Some((folder, file)), true) if is_ledger => Ok((folder.into(), Some(file.display().to_string()))),
        (_, true) => {
            Err(Error::refused(format!("{} is neither a folder nor a ledger whose name ends in .hpl", path.display()))
                .try_this("rename it, or take it in from the shelf"))
        }
        _ if is_ledger => {
            Err(Error::file(format!("there is no {}", path.display())).try_this("name its folder, and begin it there"))
        }
        _ => std::fs::create_dir_all(&path)
            .map(|()| (path.clone(), None))
            .map_err(|error| Error::io("create", &path, error)),
    }
}

impl Show for ShelfAddress {
    fn show(&self, page: &mut Page) {
        page.heading("Your campaigns (keep this address to yourself):");
        page.unbroken(&self.shelf);
        page.blank();
        page.line(format!("They are kept in {}.", self.folder));
        page.line(match self.already_open {
            true => "hpledger was already running, and goes on.",
            false => "Leave this window open while you play. Everything is saved as it is entered.",
        });
    }
}
