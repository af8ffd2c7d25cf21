//! Marked text in every free-text field, and a tell-tale figure for each of a foe's numbers.

mod cases;
mod proof;
mod twins;

use crate::support::{Table, assert_has, assert_lacks, server::Server};

/// Everything with `NEVER` in it is secret, as is any number that starts with 7 and has four digits.
/// `EXPORT` is for exports only, and `OPEN` for anyone.
const CAMPAIGN: &str = "init --name OPEN-title --set death-at=-20
    add Ann --hp 500 --level 3 --class fighter
    add Dog --hp 432 --ally
    session start OPEN-session
    add Ogre --hp 7319 --current 7318 --level 9 --monster --class NEVER-class --note NEVER-add --group NEVER-group
    add NEVER-stalker --hp 7411 --unseen --note NEVER-unseen-add
    battle start OPEN-battle
    damage Ogre 11 --by Ann --source OPEN-source --note EXPORT-blow
    damage Ann 12 --by NEVER-stalker
    damage NEVER-stalker 13 --by Dog
    set Ogre 7101 --reason NEVER-set
    amend 11 --reason NEVER-amend-set set Ogre 7102 --reason NEVER-set-again
    edit Ogre --max 7555 --note NEVER-edit
    check Ogre 7102
    dispute open 14 NEVER-dispute-check
    dispute rule 15 NEVER-ruling
    void 13 --reason NEVER-void-edit
    amend 5 --reason NEVER-amend-add add Ogre --hp 7320 --level 9 --monster --note NEVER-add-again
    insert 10 --reason NEVER-insert-set set Ogre 7103 --reason NEVER-inserted
    level Ogre 7001 --note NEVER-level
    temp Ogre 7002
    heal Ogre 7003
    amend 22 --reason NEVER-amend-heal heal Ogre 7004
    note NEVER-secret --secret
    note NEVER-voided
    void 25 --reason NEVER-void-note
    note NEVER-reworded
    amend 27 --reason NEVER-amend-note note EXPORT-note
    mark Ann NEVER-venom --secret --damage 1 --for 2 rounds --source NEVER-needle --note NEVER-mark
    mark Dog NEVER-curse --secret --blocks magic --blocks rest --fatal --for 9 days
    mark Ann OPEN-slowed
    mark Ogre NEVER-charm --secret
    unmark Ogre NEVER-charm --note NEVER-unmark
    mark Ogre ring --heal 7005
    dispute open 29 NEVER-dispute-mark
    group NEVER-band Ogre Ann
    round 2
    damage Dog 3 --note NEVER-struck-note
    void 38 --reason OPEN-void
    damage Dog 4
    heal Dog 1
    dispute open 8 OPEN-dispute
    rest 2 days
    define NEVER-spell mark NEVER-doom --secret
    cast NEVER-spell Ann
    encounter add NEVER-room '2 NEVERs (HD 1; hp 7006, 7007)'
    note EXPORT-last";

fn assert_keeps_secrets(text: &str, what: &str) {
    for secret in ["never", "marker.", "marker_damaged"] {
        assert!(!text.to_lowercase().contains(secret), "{what} has {secret}:\n{text}");
    }
    // A seal's digits are set off by nothing, so they are never a word of their own.
    let figure = text
        .split(|c: char| !c.is_alphanumeric())
        .find(|word| word.parse().is_ok_and(|n: u32| (7000..8000).contains(&n)));
    assert_eq!(figure, None, "{what}:\n{text}");
}

#[test]
fn the_players_exports_have_what_is_listed_and_nothing_else() {
    let table = Table::with(&format!("{CAMPAIGN}\nbattle end --dismiss\nsession end").replace("\n    ", "\n--yes "));
    for format in ["markdown", "html", "csv", "recap"] {
        for timeline in ["", "--as-recorded --at 25", "--as-recorded --at 27", "--as-recorded --at 37"] {
            let export = table.ok(&format!("export --format {format} --players {timeline}"));
            assert_keeps_secrets(export.split("<body").last().unwrap(), &format!("{format} {timeline}"));
        }
    }
    let chronicle = table.ok("export --format markdown --players");
    for open in [
        "OPEN-title",
        "OPEN-session",
        "OPEN-battle",
        "OPEN-source",
        "OPEN-slowed",
        "OPEN-void",
        "OPEN-dispute",
        "EXPORT-blow",
        "EXPORT-note",
    ] {
        assert_has(&chronicle, open);
    }
    for told in
        ["Ann takes 12 from something unseen", "Something unseen takes 13 from Dog", "Ogre takes 11", "(432 → 428)"]
    {
        assert_has(&chronicle, told);
    }
    let own = table.ok("export --format markdown");
    ["NEVER-set", "NEVER-venom", "NEVER-stalker", "7320"].iter().for_each(|secret| assert_has(&own, secret));
}

#[test]
fn the_live_view_has_no_notes_either_and_shows_a_foe_once_it_is_seen() {
    let table = Table::with(&CAMPAIGN.replace("\n    ", "\n--yes "));
    let server = Server::start(&table, "--port 0");
    let page = || server.get(&format!("{}table", server.players)).body;
    assert_keeps_secrets(&page(), "the live view");
    assert_lacks(&page(), "EXPORT");
    // Only the secret curse would kill the dog.
    assert_lacks(&page(), "dead in");
    ["Ogre", "432", "OPEN-slowed"].iter().for_each(|open| assert_has(&page(), open));
    table.ok("unmark NEVER-stalker unseen");
    assert_has(&page(), "NEVER-stalker");
}
