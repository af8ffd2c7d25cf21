//! The words that begin a command, which no handle may be. A test holds the grammar to this list.

const VERBS: &str = "a act add aid amend audit b backup battle bedrest by c cast check completions d damage define demo diff \
    dismiss dispute drain edit encounter exit export f forecast fork from group h heal help hide hit hpledger import init insert \
    kill l level log man mark meet move next note pass play proof q quit r raise recall redo rest restore restore-backup reveal rewind \
    rise roster round rules run s scar serve session sessions set status temp u undo unmark verify void w whatif why \
    initiative roll save show turn";

pub fn is_verb(word: &str) -> bool {
    VERBS.split(' ').any(|verb| verb == word)
}
