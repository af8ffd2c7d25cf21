//! Files that are brought to the shelf. Each arrives as [`UPLOAD`] in a private folder, and its own name is never sent.

use std::{fs::File, path::Path};

use super::{Shelf, errands::Outcome, page_of};
use crate::{
    error::{Error, Result},
    export,
    rules::Who,
    store::{Seal, is_database},
    text::Show,
    views,
    web::lock,
};

pub(in crate::web) const UPLOAD: &str = "upload";
pub(in crate::web) const MOST_BYTES: u64 = 1 << 30;
pub(in crate::web) const TOO_LARGE: &str = "That is past the limit of 1 GiB for a file.";

impl Shelf {
    /// Puts a verified copy of a ledger, a backup or an archive on the shelf, as a campaign of its own.
    pub(in crate::web) fn take_in(&self, folder: &Path) -> Result<Outcome> {
        let (_errand, upload, imported) = (lock(&self.errand), folder.join(UPLOAD), folder.join("imported"));
        let take_in = || {
            let ledger = match is_database(&upload) {
                true => self.ledger(&upload)?,
                false => {
                    export::import(read(&upload)?, 0, &imported, self.site.operator.clone())
                        .map_err(|error| error.within("it is no ledger, and as an archive"))?;
                    self.ledger(&imported)?
                }
            };
            let file = self.new_file(ledger.title(&ledger.state(ledger.now()?)?)?.as_deref())?;
            ledger.backup(&self.folder.join(&file))?;
            Ok(Outcome::Go(page_of(&file)))
        };
        take_in().map_err(|error: Error| error.reworded(upload.display(), "the file"))
    }
}

/// Checks a players' archive against the `seals` that were typed, and with `who` gives that character's trail.
pub(in crate::web) fn prove(folder: &Path, seals: &str, who: &str) -> Result<Outcome> {
    let seals =
        seals.split([' ', ',', '`', '\n']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("seal"));
    let seals = seals.map(str::parse).collect::<Result<Vec<Seal>>>()?;
    if seals.is_empty() {
        return Err(Error::usage("a seal from the end of a session is needed"));
    }
    let who = Some(who.trim()).filter(|who| !who.is_empty()).map(Who::typed);
    Ok(Outcome::Say(views::prove(export::evidence(read(&folder.join(UPLOAD))?, &seals)?, who.as_ref())?.plain()))
}

fn read(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| Error::io("read", path, error))
}
