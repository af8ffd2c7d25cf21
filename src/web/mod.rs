//! The table in a browser. Pages are renderings of the same views, and every write is a command.

mod assets;
mod beginning;
mod claims;
mod door;
mod forms;
mod guard;
mod host;
mod line;
mod order;
mod order_id;
mod pages;
mod routes;
mod shelf;
mod tokens;
mod upload;
mod visit;

use std::{
    net::TcpListener,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock},
};

pub use door::{Door, PublicUrl, lan_address};
pub use shelf::{Shelf, Stand, id_of};
pub use tokens::Tokens;
use tokio::sync::Notify;

use self::host::{Host, Place};
use crate::{
    error::{Error, Result},
    ledger::{Ledger, Operator},
    rules::Preset,
};

/// What all the campaigns of one server share.
pub struct Site {
    operator: Operator,
    port: u16,
    /// Where the tokens, the claims and the demo are kept.
    private_folder: PathBuf,
    /// Fills a new ledger with the demo that is nearest to a preset.
    demo: fn(&mut Ledger, Preset) -> Result<()>,
    /// Each request for a campaign holds this to read, so that no file is renamed or replaced under one. The locks
    /// on a file keep out only other processes.
    files: RwLock<()>,
    /// The players are served one at a time, so that however many they are, the game master never waits behind them.
    players_queue: Queue,
    /// An archive takes long, and must not hold up the other phones.
    archive_queue: Queue,
    stop: Notify,
}

type Queue = Arc<tokio::sync::Mutex<()>>;

#[derive(Clone)]
enum Served {
    One(Arc<Host>),
    Shelf(Arc<Shelf>),
}

impl Site {
    pub fn new(port: u16, private_folder: PathBuf, demo: fn(&mut Ledger, Preset) -> Result<()>) -> Result<Arc<Self>> {
        let (files, players_queue, archive_queue, stop) = Default::default();
        let operator = Operator::from_env()?;
        Ok(Arc::new(Self { operator, port, private_folder, demo, files, players_queue, archive_queue, stop }))
    }

    /// Serves one ledger, which need not exist yet, until the process is stopped.
    pub fn serve(self: Arc<Self>, ledger: PathBuf, tokens: Tokens, doors: Vec<(Door, TcpListener)>) -> Result<()> {
        self.run(&Served::One(Host::new(&self, ledger, tokens, Place::Alone)), doors)
    }

    /// The demo is not kept beside a campaign, where it could be taken for one.
    fn demo_path(&self) -> PathBuf {
        self.private_folder.join(format!("demo-{}.hpl", self.port))
    }

    fn run(&self, served: &Served, doors: Vec<(Door, TcpListener)>) -> Result<()> {
        let run = || {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                for (door, listener) in doors {
                    door.open(listener, served.clone())?;
                }
                self.stop.notified().await;
                // The page that asked is still to be answered.
                tokio::time::sleep(std::time::Duration::from_millis(200)).await;
                Ok(())
            })
        };
        run().map_err(|error: std::io::Error| Error::file(format!("the server failed: {error}")))
    }
}

/// A poisoned lock is taken all the same, since nothing that one guards here can be left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
