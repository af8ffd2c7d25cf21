//! The table in a browser. Pages are renderings of the same views, and every write is a command.

mod assets;
mod claims;
mod forms;
mod guard;
mod host;
mod line;
mod order;
mod order_id;
mod pages;
mod routes;
mod tokens;
mod upload;
mod visit;

use std::{net::TcpListener, path::PathBuf, sync::Arc};

pub use tokens::Tokens;

use self::host::Host;
use crate::{
    error::{Error, Result},
    ledger::{Ledger, Operator},
};

pub struct Site {
    /// The ledger's file, which need not exist yet.
    pub ledger: PathBuf,
    pub operator: Operator,
    pub tokens: Tokens,
    pub port: u16,
    pub lan: bool,
    /// Where the tokens and the demo are kept.
    pub private_folder: PathBuf,
    /// Fills a new ledger with the demo.
    pub demo: fn(&mut Ledger) -> Result<()>,
}

impl Site {
    /// Runs until the process is stopped.
    pub fn serve(self, listener: TcpListener) -> Result<()> {
        let serve = || {
            listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                let listener =
                    axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
                        let _ = stream.set_nodelay(true);
                    });
                axum::serve(listener, routes::router(Arc::new(Host::new(self)))).await
            })
        };
        serve().map_err(|error| Error::file(format!("the server failed: {error}")))
    }
}
