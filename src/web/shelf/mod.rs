//! A folder of campaigns, served together. A request chooses from its list, and never names a file.

pub(super) mod backups;
mod errands;
mod files;
mod stand;
mod uploads;

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use sha2::{Digest, Sha256};
use tokio::task::AbortHandle;

pub use self::stand::Stand;
pub(super) use self::{
    errands::Errand,
    uploads::{MOST_BYTES, TOO_LARGE, UPLOAD, prove},
};
use super::{Door, Host, Place, Served, Site, Tokens, lock};
use crate::{
    error::{Error, Result},
    ledger::Ledger,
    rules::{Preset, Seq},
    views,
    views::Status,
};

pub struct Shelf {
    pub(super) site: Arc<Site>,
    pub(super) folder: PathBuf,
    state: Mutex<State>,
    /// Held for a whole errand, so that two never choose the same free name.
    errand: Mutex<()>,
}

struct State {
    stand: Stand,
    /// By the name of the file.
    hosts: BTreeMap<String, Arc<Host>>,
    demo: Option<Arc<Host>>,
    phones: Option<Phones>,
    /// Rises with every errand, so that open pages notice.
    revision: u64,
}

/// The one campaign that phones may reach, and where.
struct Phones {
    file: String,
    address: Ipv4Addr,
    door: AbortHandle,
}

/// A ledger in the folder, or one of which only backups are left.
pub(super) struct Campaign {
    pub file: String,
    pub path: PathBuf,
    pub opened: Result<Opened>,
}

pub(super) struct Opened {
    pub host: Arc<Host>,
    pub status: Status,
    pub preset: Preset,
    pub sessions: Vec<u32>,
}

/// What a page calls a file.
pub fn id_of(file: &str) -> String {
    hex::encode(&Sha256::digest(file)[..8])
}

impl Shelf {
    /// Runs until a page stops it, or the process is stopped.
    pub fn serve(site: Arc<Site>, folder: PathBuf, stand: Stand, listener: TcpListener) -> Result<()> {
        let state = Mutex::new(State { stand, hosts: BTreeMap::new(), demo: None, phones: None, revision: 0 });
        let shelf = Arc::new(Self { site: Arc::clone(&site), folder, state, errand: Mutex::default() });
        // Listing them brings their links to life, for the pages that were left open.
        shelf.campaigns()?;
        site.run(&Served::Shelf(shelf), vec![(Door::Main { port: site.port, lan: false }, listener)])
    }

    pub(super) fn token(&self) -> String {
        lock(&self.state).stand.token().into()
    }

    pub(super) fn hosts(&self, for_phones: bool) -> Vec<Arc<Host>> {
        let state = lock(&self.state);
        match for_phones {
            true => state.phones.iter().filter_map(|phones| state.hosts.get(&phones.file)).cloned().collect(),
            false => state.hosts.values().chain(&state.demo).cloned().collect(),
        }
    }

    /// Where phones find the campaign in `file`, if they are let into it.
    pub(super) fn phones_address(&self, file: &str) -> Option<String> {
        let state = lock(&self.state);
        let address = state.phones.as_ref().filter(|phones| phones.file == file)?.address;
        Some(format!("http://{address}:{}{}", self.site.port, state.hosts.get(file)?.players_view()))
    }

    /// Changes whenever a page of the shelf would.
    pub(super) fn pulse(&self) -> String {
        let files = [self.folder.clone(), backups::folder(&self.folder)].map(|folder| files::ledgers(&folder).ok());
        id_of(&format!("{} {files:?}", lock(&self.state).revision))
    }

    /// The last played comes first.
    pub(super) fn campaigns(&self) -> Result<Vec<Campaign>> {
        Ok(files::campaigns(&self.folder)?.into_iter().map(|file| self.open(file)).collect())
    }

    pub(super) fn campaign(&self, id: &str) -> Result<Campaign> {
        let file = files::campaigns(&self.folder)?.into_iter().find(|file| id_of(file) == id);
        file.map(|file| self.open(file)).ok_or_else(|| Error::refused("that campaign is no longer on the shelf"))
    }

    fn open(&self, file: String) -> Campaign {
        let (path, _files) = (self.folder.join(&file), self.site.files.read());
        let opened = self.ledger(&path).and_then(|ledger| {
            Ok(Opened {
                status: views::status(&ledger, ledger.now()?, &[])?,
                preset: ledger.first_rules()?.preset,
                sessions: ledger.session_numbers()?,
                host: self.host(&file, &ledger)?,
            })
        });
        // On a page, a file goes by its own name.
        Campaign { opened: opened.map_err(|error| error.reworded(path.display(), &file)), file, path }
    }

    fn ledger(&self, path: &Path) -> Result<Ledger> {
        Ledger::open(path, self.site.operator.clone())
    }

    /// Its links go with the file and the campaign both: a copy has others, and so has a stranger of the same name.
    fn host(&self, file: &str, ledger: &Ledger) -> Result<Arc<Host>> {
        let (first_seal, mut state) = (ledger.seal(Seq::FIRST)?, lock(&self.state));
        let tokens = Tokens::derived(&format!("{} {first_seal}", state.stand.secret_of(file)?));
        if let Some(host) = state.hosts.get(file).filter(|host| host.tokens.master == tokens.master) {
            return Ok(Arc::clone(host));
        }
        let shelf = state.stand.path();
        let place = Place::Shelved { page: format!("{shelf}{}", page_of(file)), shelf };
        let host = Host::new(&self.site, ledger.path().to_owned(), tokens, place);
        state.hosts.insert(file.into(), Arc::clone(&host));
        Ok(host)
    }

    /// A name that no campaign has or has had, made from `title`.
    fn new_file(&self, title: Option<&str>) -> Result<String> {
        let file = files::free_name(&self.folder, title.unwrap_or_default())?;
        lock(&self.state).stand.forget(&file)?;
        Ok(file)
    }
}

fn page_of(file: &str) -> String {
    format!("campaign?id={}", id_of(file))
}

impl Campaign {
    pub fn id(&self) -> String {
        id_of(&self.file)
    }

    /// The address of its page on the shelf.
    pub fn page(&self) -> String {
        page_of(&self.file)
    }

    pub fn title(&self) -> &str {
        let title = self.opened.as_ref().ok().and_then(|opened| opened.status.title.as_deref());
        title.unwrap_or(files::stem(&self.file))
    }

    pub fn is_gone(&self) -> bool {
        !self.path.exists()
    }
}
