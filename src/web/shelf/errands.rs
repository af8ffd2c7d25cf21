//! What the buttons of the shelf do.

use std::{net::TcpListener, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Campaign, Phones, Shelf, backups, files, page_of};
use crate::{
    commands::retitle,
    english::count,
    error::{Error, Result},
    ledger::{Ledger, Point},
    rules::{Preset, limits::Text},
    store::rename_ledger,
    text::Show,
    web::{Door, Host, Place, Served, Tokens, beginning::Beginning, lan_address, lock},
};

/// A form's fields, which all arrive as text. `id` chooses a campaign from the list.
#[derive(Deserialize)]
#[serde(tag = "errand", rename_all = "kebab-case", deny_unknown_fields)]
pub(in crate::web) enum Errand {
    Rename { id: String, title: String },
    Fork { id: String, session: String, title: String },
    Verify { id: String },
    Rebuild { id: String },
    BackUp { id: String },
    Restore { id: String, backup: String },
    LetPhonesIn { id: String },
    KeepPhonesOut {},
    NewLinks { id: String },
    Stop {},
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::web) enum Outcome {
    Say(String),
    /// The address of the page to turn to.
    Go(String),
}

impl Shelf {
    pub(in crate::web) fn run(self: &Arc<Self>, errand: Errand) -> Result<Outcome> {
        let _errand = lock(&self.errand);
        let open = |id: &str| self.ledger(&self.campaign(id)?.path);
        let outcome = match errand {
            Errand::Rename { id, title } => self.rename(&self.campaign(&id)?, title.parse()?),
            Errand::Fork { id, session, title } => {
                self.fork(&open(&id)?, format!("session:{session}").parse()?, title.parse()?)
            }
            Errand::Verify { id } => open(&id)?.verify(None).map(|verified| Outcome::Say(verified.plain())),
            Errand::Rebuild { id } => {
                let mut ledger = open(&id)?;
                ledger
                    .rebuild_snapshots()
                    .and_then(|_| ledger.verify(None))
                    .map(|verified| Outcome::Say(verified.plain()))
            }
            Errand::BackUp { id } => backups::keep(&open(&id)?)
                .map(|copy| Outcome::Say(format!("A verified copy of {} is kept.", count(copy.entries, "entry")))),
            Errand::Restore { id, backup } => self.restore(&self.campaign(&id)?, &backup),
            Errand::LetPhonesIn { id } => self.let_phones_in(self.campaign(&id)?.file),
            Errand::KeepPhonesOut {} => {
                lock(&self.state).phones.take().inspect(|phones| phones.door.abort());
                Ok(Outcome::Say(String::new()))
            }
            Errand::NewLinks { id } => {
                let file = self.campaign(&id)?.file;
                lock(&self.state).stand.forget(&file)?;
                self.open(file).opened.map(|_| Outcome::Say("The old links no longer work.".into()))
            }
            Errand::Stop {} => {
                self.site.stop.notify_one();
                Ok(Outcome::Say("hpledger has stopped, and everything is saved. You can close this page.".into()))
            }
        };
        lock(&self.state).revision += 1;
        outcome
    }

    /// Gives the address at which to prepare the new campaign.
    pub(in crate::web) fn begin(&self, beginning: &Beginning) -> Result<String> {
        let _errand = lock(&self.errand);
        let file = self.new_file(beginning.init.name.as_ref().map(Text::as_str))?;
        beginning.create(&self.folder.join(&file), self.site.operator.clone())?;
        Ok(self.open(file).opened?.host.screen() + "prepare")
    }

    /// Gives the address of a fresh demo. It is on no shelf, and the last one goes.
    pub(in crate::web) fn show_demo(&self, rules: Preset) -> Result<String> {
        let (_errand, _files, path) = (lock(&self.errand), self.site.files.write(), self.site.demo_path());
        let _ = std::fs::remove_file(&path);
        Ledger::create(&path, self.site.operator.clone(), |ledger| (self.site.demo)(ledger, rules))?;
        let mut state = lock(&self.state);
        let demo = Host::new(&self.site, path, Tokens::fresh(), Place::DemoFrom { shelf: state.stand.path() });
        Ok(state.demo.insert(demo).screen())
    }

    /// The file and its backups follow the title, and the links stay as they are.
    fn rename(&self, campaign: &Campaign, title: Text) -> Result<Outcome> {
        let keeps_its_file = files::stem_for(title.as_str()) == files::stem(&campaign.file);
        let file = if keeps_its_file { campaign.file.clone() } else { self.new_file(Some(title.as_str()))? };
        retitle(&mut self.ledger(&campaign.path)?, title)?;
        if !keeps_its_file {
            let _files = self.site.files.write();
            rename_ledger(&campaign.path, &self.folder.join(&file))
                .map_err(|error| error.within("it has its new title, and its file keeps the old name"))?;
            let mut state = lock(&self.state);
            let secret = state.stand.secret_of(&campaign.file)?;
            state.stand.give(&file, secret)?;
            state.stand.forget(&campaign.file)?;
            state.hosts.remove(&campaign.file);
            state
                .phones
                .iter_mut()
                .filter(|phones| phones.file == campaign.file)
                .for_each(|phones| phones.file = file.clone());
            let mut own = backups::all(&self.folder).into_iter().filter(|backup| backup.of == campaign.file);
            own.try_for_each(|backup| rename_ledger(&backup.path, &backup.path_for(&file)))?;
        }
        Ok(Outcome::Go(self.open(file).page()))
    }

    fn fork(&self, ledger: &Ledger, point: Point, title: Text) -> Result<Outcome> {
        let file = self.new_file(Some(title.as_str()))?;
        ledger.fork(point, false, &self.folder.join(&file))?;
        retitle(&mut self.ledger(&self.folder.join(&file))?, title)?;
        Ok(Outcome::Go(page_of(&file)))
    }

    fn restore(&self, campaign: &Campaign, id: &str) -> Result<Outcome> {
        let backup =
            backups::all(&self.folder).into_iter().find(|backup| backup.of == campaign.file && backup.id() == id);
        let backup = backup.ok_or_else(|| Error::refused("that backup is no longer there"))?;
        let _files = self.site.files.write();
        let (restored, _) =
            self.ledger(&backup.path).and_then(|backup| backup.restore_to(&campaign.path)).map_err(|error| {
                error.reworded(backup.path.display(), "that copy").try_this("nothing was changed: try an earlier one")
            })?;
        let entries = count(restored.entries, "entry");
        Ok(Outcome::Say(format!("Restored, with {entries}. What was there is kept in this list.")))
    }

    /// Listens at this computer's address on the network, for the players' view of `file` and nothing else.
    fn let_phones_in(self: &Arc<Self>, file: String) -> Result<Outcome> {
        let address = lan_address().ok_or_else(|| Error::refused("this computer is on no network"))?;
        let (mut state, port) = (lock(&self.state), self.site.port);
        let door = match state.phones.take() {
            Some(phones) if phones.address == address => phones.door,
            elsewhere => {
                elsewhere.inspect(|phones| phones.door.abort());
                TcpListener::bind((address, port))
                    .and_then(|listener| Door::Phones { port }.open(listener, Served::Shelf(Arc::clone(self))))
                    .map_err(|error| Error::file(format!("cannot listen on {address}:{port}: {error}")))?
            }
        };
        state.phones = Some(Phones { file, address, door });
        Ok(Outcome::Say(String::new()))
    }
}
