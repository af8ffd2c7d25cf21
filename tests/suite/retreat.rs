//! Leaving a fight, and coming back to it.

use serde_json::{Value, json};

use crate::{
    support::{Table, assert_has, assert_lacks, each},
    table::hurt,
};

/// Orc 1 is slain, Orc 2 is bleeding, Orc 3 is hurt and Orc 4 is whole.
const FIGHT: &str = "init\nadd Ann --hp 20\nencounter add den '4 orcs (HD 1; hp 8, 8, 8, 8)'
    meet den\nbattle start\nkill o1\nd o2 9\nd o3 5";

fn in_play(table: &Table) -> Value {
    let status = table.json("status");
    status["creatures"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|who| who["in_play"] == true)
        .map(|who| who["name"].clone())
        .collect()
}

#[test]
fn the_living_of_the_last_meeting_come_back_whether_or_not_they_were_dismissed() {
    for retreat in ["battle end --dismiss", "battle end", "battle end\ndismiss orc3"] {
        let table = Table::with(&format!("{FIGHT}\n{retreat}\npass 1 hour"));
        let warning = &table.json("meet den")["warnings"][0];
        assert_has(warning.as_str().unwrap(), "Orc 3 and Orc 4 are still alive from its last meeting");
        table.run("undo\nmeet den --resume\ndamage @den 1\ncheck orc3 2\ncheck orc4 7");
        assert_eq!(in_play(&table).as_array().unwrap().len(), 3, "{retreat}");
        assert_has(&table.refused("meet den --resume"), "dead, or still in play");
        table.ok("verify --rebuild");
    }
}

#[test]
fn each_encounter_resumes_its_own_although_the_names_are_the_same() {
    let table = Table::with(&format!(
        "{FIGHT}\nbattle end --dismiss\nencounter add hall '4 orcs (HD 1; hp 6, 6, 6, 6)'\nmeet hall\ndismiss @hall
        meet hall --resume\ndismiss @hall\npass 1 hour\nmeet den --resume"
    ));
    assert_eq!(hurt(&table), "Orc 3 3");
    table.ok("meet hall --resume");
    assert_eq!(each(&table.json("status @hall")["creatures"], "hp"), json!([6, 6, 6, 6]));
}

#[test]
fn there_is_nothing_to_resume_of_what_was_never_met_or_is_all_dead() {
    let table = Table::with("init\nencounter add den 'ogre (hp 8)'\nmeet den\nundo");
    assert_has(&table.refused("meet den --resume"), "has not been met");
    table.run("meet den\nkill ogre\ndismiss ogre");
    assert_has(&table.refused("meet den --resume"), "are dead");
    assert_eq!(table.json("meet den")["warnings"], json!([]));
}

#[test]
fn those_kept_are_listed_after_their_own_battle_only() {
    let table = Table::with(FIGHT);
    assert_eq!(table.json("battle end --dismiss --except o4")["battle"]["foes_staying"], json!(["Orc 4"]));
    table.run("battle start\nadd Wolf --hd 2");
    assert_lacks(&table.ok("battle end --dismiss"), "Orc");
    assert_eq!(in_play(&table), json!(["Ann", "Orc 4"]));
}

#[test]
fn a_recalled_foe_leaves_the_screen_when_it_has_sat_out_a_battle() {
    let table = Table::with(&format!(
        "{FIGHT}\nbattle end --dismiss\nrecall orc3 orc4\nadd Ogre --hp 9 --monster\nbattle start\nadd Wolf --hd 2"
    ));
    assert_eq!(table.json("battle end --dismiss --except o4")["battle"]["foes_staying"], json!(["Orc 3", "Orc 4"]));
    // The ogre may be waiting for the next one.
    assert_eq!(in_play(&table), json!(["Ann", "Orc 4", "Ogre"]));
    assert_lacks(&table.ok("status"), "Orc 3");
    table.ok("recall orc3");
    assert_eq!(in_play(&table), json!(["Ann", "Orc 3", "Orc 4", "Ogre"]));
}
