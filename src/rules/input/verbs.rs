//! The words that begin a command, which no handle may be. A test holds the grammar to these lists.

const VERBS: &str = "a act add aid amend audit b backup battle bedrest by c cast check completions d damage define demo diff \
    dismiss dispute drain edit encounter exit export f forecast fork from group h heal help hit hpledger import init insert \
    kill l level log man mark meet move next note pass play q quit r raise recall redo rest restore restore-backup rewind \
    rise roster round rules run s scar serve session sessions set status temp u undo unmark verify void w whatif why";

/// These came after lines without a verb did, and so must leave those lines their meaning. None has a short form.
const NEW_VERBS: &str = "calendar deathsave hide initiative open proof reveal roll save show spend title turn";

pub fn is_verb(word: &str) -> bool {
    VERBS.split(' ').any(|verb| verb == word) || is_new_verb(word)
}

pub fn is_new_verb(word: &str) -> bool {
    NEW_VERBS.split(' ').any(|verb| verb == word)
}
