//! Foes that nobody dismisses are set aside, and must stand just as if they were not.

use hpledger::{At, Campaign};
use serde_json::{Value, json};

use crate::support::{
    Table, assert_has, assert_lacks, each,
    random::{Player, attempt},
    server::Server,
};

/// `fights` of four rats each: three are killed, and the last gets away with a scratch.
fn rats(fights: std::ops::Range<u32>) -> String {
    let fight = |n: u32| {
        let rat = |k: u32| format!("rat{}", 4 * n + k);
        format!(
            "add Rat --hp 9,9,9,9\nbattle start\nkill {} {} {}\ndamage {} 1\nbattle end\nrest 1 day\n",
            rat(1),
            rat(2),
            rat(3),
            rat(4)
        )
    };
    fights.map(fight).collect()
}

fn infested() -> Table {
    Table::with(&format!("init\nadd Rathe --hp 20\nsession start\n{}", rats(0..130)))
}

fn pages(table: &Table) -> i64 {
    table.sql().query_row("SELECT count(*) FROM snapshots WHERE reducer < 0", [], |row| row.get(0)).unwrap()
}

#[test]
fn they_stay_on_the_roster_in_their_order_and_can_be_named() {
    let table = infested();
    assert!(pages(&table) > 0);
    assert_has(&table.ok("status"), "520 monsters from earlier fights");
    let names: Vec<_> = ["Rathe".into()].into_iter().chain((1..=520).map(|n| format!("Rat {n}"))).collect();
    assert_eq!([table.standing("rat7"), table.standing("ra8")], ["9 dead", "9 ok"]);
    assert_has(&table.refused("add 'Rat 7' --hp 3"), "already on the roster");
    assert_has(&table.refused("edit Rathe --name rat7"), "already on the roster");
    assert_has(&table.refused("damage at 1"), "could be Rathe, Rat 1");
    assert_has(&table.ok("why rat7"), "Rat 7 is dead");
    table.run("raise rat7\ndamage Rathe 2 --by rat8\ndamage rat12 4\ncheck rat12 5");
    assert_eq!(each(&table.json("status")["creatures"], "name"), json!(names));
    assert_eq!(table.json("damage 'rat*' 1")["effects"].as_array().unwrap().len(), 132);
    assert_has(&table.ok("add Rat --hp 1,2"), "Rat 521");
    table.run("battle start\nbattle end\ndismiss 'rat*' --except Rathe");
    assert_has(&table.ok("add Rat --hp 1,2"), "Rat 1 ");
    table.ok("verify");
}

#[test]
fn a_form_lists_the_old_foes_that_it_is_about() {
    let table = infested();
    let blow = table.json("status")["entry"].as_u64().unwrap() + 1;
    table.ok("damage rat4 2");
    let server = Server::start(&table, "--port 0");
    let form = |query: &str| server.get(&format!("{}form?name={query}", server.master)).body;
    // Rat 8 has the id 9, after Rathe.
    assert_has(&form("damage&who=9"), "checked>Rat 8<");
    let typed = form("damage&line=rat12+3+by+rat16");
    assert_has(&typed, "checked>Rat 12<");
    assert_has(&typed, ">Rat 16</option>");
    assert_lacks(&typed, "Rat 20");
    assert_has(&form(&format!("amend&entry={blow}")), ">Rat 4</label>");
}

#[test]
fn one_that_was_set_aside_has_rested_with_everybody() {
    // Twenty-seven days of streak, so the next heals everything.
    let table = infested();
    table.run("round\nrest 27 days\nedit rat4 --max 90\nrest 1 day\ncheck rat4 90");
    table.run("rest 1 day --only Rathe\nedit rat8 --max 90\nrest 1 day\ncheck rat8 10");
}

/// Those of one campaign run off hurt, and those of the other are kept in sight and so never set aside.
#[test]
fn the_hurt_heal_as_if_they_were_not_set_aside() {
    let readings = ["classic", "classic --set daily-healing=one", "cyllian", "cyllian --set mending-needs=rest"];
    for (rules, seed) in readings.into_iter().zip(1..) {
        let (tables, mut player) = ([Table::empty(), Table::empty()], Player::new(seed));
        let opening = format!("init --rules {rules} --seed 1\nadd Ann --hp 9 --vitality 4");
        let mut twins = tables.each_ref().map(|table| Campaign::create(table.ledger(), &opening).unwrap());
        let mut was_set_aside = false;
        for fight in 0..24 {
            let (sort, size) = (format!("Rat{}", char::from(b'a' + fight)), player.pick(&["--monster", "--large"]));
            let wounds = (1..=9).map(|n| format!("damage {sort}{n} {}\n", player.pick(&[1, 5, 29])));
            let fight =
                format!("add {sort} --hp 30 --count 9 {size}\nbattle start\n{}round", String::from_iter(wounds));
            twins[0].record(&format!("{fight}\nbattle end")).unwrap();
            twins[1].record(&format!("{fight}\nbattle end --except '{sort}*'")).unwrap();
            for _ in 0..3 {
                let line = player.pick(&[
                    "rest night",
                    "rest 13 hours",
                    "rest 2 days --except rata3",
                    "rest 1 day --only Ann,rata4",
                    "pass 1 hour",
                    "pass 4 days",
                    "edit rata2 --max 40",
                    "rules set mending-needs=rest\npass 3 days\nrules set mending-needs=time",
                    "note 'a while'\nnote later\nnote 'later still'",
                ]);
                let [one, other] = twins.each_mut().map(|campaign| attempt(campaign, line).is_some());
                assert_eq!(one, other);
            }
            let [one, other] = twins.each_ref().map(|campaign| {
                let creatures = campaign.status(At::NOW).unwrap().creatures;
                Vec::from_iter(creatures.into_iter().map(|who| (who.name, who.hp, who.condition, who.next)))
            });
            assert_eq!(one, other, "{rules}");
            was_set_aside |= pages(&tables[0]) > 0;
        }
        assert_eq!((was_set_aside, pages(&tables[1])), (true, 0), "{rules}");
        let [one, other] = tables.each_ref().map(|table| table.json("log --kind rest")["entries"].clone());
        assert_eq!(each(&one, "effects"), each(&other, "effects"), "{rules}");
        tables[0].ok("verify");
    }
}

/// A lone ogre and thirty rats, left at 6 of 9 and set aside.
fn routed() -> Table {
    let fight = "meet den\nadd Rat --monster --hp 9 --count 30\nbattle start\ndamage ogre 'rat*' 3\nbattle end";
    Table::with(&format!("init\nadd Ann --hp 9\nencounter add den 'Ogre (hp 9)'\n{fight}\nadd Bat --hp 1,1"))
}

#[test]
fn a_rest_waits_for_one_that_was_set_aside() {
    let table = routed();
    table.run("rest --until whole --only rat7\ncheck rat7 9\ncheck rat8 6");
    assert_eq!(table.json("status")["clock"], 3 * 24 * 60);
}

#[test]
fn their_healing_takes_one_line_of_a_rests_answer() {
    let table = routed();
    table.ok("damage Ann 2");
    let answer = table.ok("rest 1 day");
    assert_has(&answer, "Ann heals 1");
    assert_has(&answer, "31 foes of earlier fights heal");
    assert_eq!(answer.lines().count(), 3);
    assert_eq!(table.json("rest 1 day")["effects"].as_array().unwrap().len(), 32);
}

#[test]
fn the_name_of_one_that_was_set_aside_is_still_taken() {
    let table = routed();
    assert_has(&table.refused("mark Ann Ogre"), "Ogre");
    assert_has(&table.ok("meet den"), "Ogre 1");
}

#[test]
fn a_group_keeps_those_who_are_set_aside() {
    let fight = |group: &str| {
        format!("add Orc --hd 1 --hp 8 --count 30 --group {group}\nbattle start\ndamage @foes 2\nbattle end")
    };
    let table = Table::with(&format!("init\n{}\n{}\nadd Wolf --hd 2 --group '12. Annex'", fight("camp"), fight("12")));
    for (group, first) in [("@camp", 1), ("@12", 31)] {
        let names: Vec<_> = (first..first + 30).map(|n| format!("Orc {n}")).collect();
        assert_eq!(each(&table.json(&format!("damage {group} 1"))["effects"], "name"), json!(names));
    }
}

#[test]
fn numbering_goes_on_after_those_who_are_set_aside() {
    let guards = "add 'Guard L1' --hd 1 --count 12\nadd 'Guard L2' --hd 1 --count 12";
    let table = Table::with(&format!("init\n{guards}\nkill @foes\nadd Wolf --hd 2"));
    let added = table.json("add 'Guard L1' --hd 1 --count 2");
    assert_eq!(each(&added["effects"], "name"), json!(["Guard L1 13", "Guard L1 14"]));
}

#[test]
fn a_refusal_knows_all_who_are_set_aside() {
    let table = Table::with("init\nadd Goblin --hd 1 --count 300\nkill @foes\nadd Wolf --hd 2");
    assert_has(&table.refused("raise gobiln7"), "did you mean Goblin 7?");
    assert_has(&table.refused("raise goblin"), "Goblin 11 or 289 more");
}

#[test]
fn a_session_announces_only_those_in_play_and_is_still_checked() {
    let table = infested();
    table.ok("session end");
    let payload: String =
        table.sql().query_row("SELECT payload FROM events WHERE kind = 'session_ended'", [], |row| row.get(0)).unwrap();
    assert_eq!(each(&serde_json::from_str::<Value>(&payload).unwrap()["announced"], "id"), json!([1]));
    assert_eq!(table.json("verify")["warnings"], json!([]));
}

#[test]
fn a_correction_reports_those_set_aside_and_leaves_no_pages_behind() {
    let table = Table::with(&format!("init\nadd Rathe --hp 20\nsession start\n{}", rats(0..200)));
    let names = |answer: Value| each(&answer["differences"], "name");
    assert_eq!(names(table.json("whatif --void 6")), json!(["Rat 1", "Rat 2", "Rat 3"]));
    assert_eq!(names(table.json("void 6 --reason r")), json!(["Rat 1", "Rat 2", "Rat 3"]));
    let after_one = pages(&table);
    table.run("void 12 --reason r\nvoid 18 --reason r\nvoid 24 --reason r");
    assert!(pages(&table) < 2 * after_one);
    table.ok("verify");
}

#[test]
fn the_audit_keeps_one_that_will_be_named_again() {
    let opening = "init\nadd Rathe --hp 20\nadd Nurse --hp 9 --level 5 --monster\nbattle start\nbattle end";
    let table = Table::with(&format!("{opening}\n{}", rats(0..30)));
    // She heals 2 points a level under any reading. Were she forgotten, it would be 2 in all.
    table.run("damage Rathe 15\ncast lay-on-hands Rathe --by Nurse\ncheck Rathe 15");
    assert_eq!(table.json("audit")["hit_points"], json!([]));
    table.run(&format!("damage rat8 13\n{}", rats(30..31)));
    assert_has(&table.ok("audit rat8"), "monsters-at-zero=dead");
}

#[test]
fn a_missing_or_garbled_page_changes_no_answer() {
    let table = infested();
    let status = table.json("status");
    table.sql().execute_batch("UPDATE snapshots SET state = x'00' WHERE reducer < 0").unwrap();
    assert_eq!(table.json("status"), status);
    assert_has(&table.refused("verify"), "verify --rebuild");
    table.sql().execute_batch("DELETE FROM snapshots WHERE reducer < 0").unwrap();
    assert_eq!(table.json("status"), status);
    table.ok("verify --rebuild");
}

#[test]
fn verify_reports_a_forged_page() {
    use sha2::{Digest, Sha256};
    let table = infested();
    let db = table.sql();
    // Another page's bytes under the first one's key, with a digest to match.
    let sql = "SELECT min(position), basis, (SELECT max(state) FROM snapshots WHERE reducer < 0 AND state != own.state)
               FROM snapshots own WHERE reducer < 0";
    let (high, low, bytes): (i64, i64, Vec<u8>) = db.query_row(sql, [], |row| row.try_into()).unwrap();
    let digest = Sha256::digest([&high.to_be_bytes()[..], &low.to_be_bytes(), &bytes].concat());
    db.execute("UPDATE snapshots SET state = ?, digest = ? WHERE position = ?", (bytes, &digest[..], high)).unwrap();
    assert_has(&table.refused("verify"), "a page that the snapshots share is garbled");
}

#[test]
fn random_play_among_them_is_the_same_with_snapshots_or_without() {
    for seed in [1, 2] {
        let (table, mut player) = (Table::empty(), Player::new(seed));
        let mut campaign = Campaign::create(table.ledger(), &format!("{}\n{}", player.opening(), rats(0..30))).unwrap();
        for turn in 0..60 {
            let head = campaign.status(At::NOW).unwrap().entry;
            let line = if turn % 5 == 0 {
                player.correction(head)
            } else {
                player.action().replace("Ogre", &format!("rat{turn}"))
            };
            attempt(&mut campaign, &line);
            attempt(&mut campaign, &"note padding\n".repeat(9));
        }
        let status = campaign.status(At::NOW).unwrap();
        campaign.verify(None).unwrap();
        table.sql().execute_batch("DELETE FROM snapshots").unwrap();
        assert_eq!(Campaign::open(table.ledger()).unwrap().status(At::NOW).unwrap(), status);
    }
}

#[test]
fn a_long_log_is_streamed_whole() {
    let table = Table::with(&format!("init\nadd Ann --hp 9\n{}damage Ann 1", "round\n".repeat(10_100)));
    assert_eq!(each(&table.json("log --since 5000")["entries"], "entry"), json!((5001..=10_103).collect::<Vec<_>>()));
    assert_eq!(table.json("log --kind heal"), json!({ "entries": [], "cut": false }));
    assert_eq!(table.ok("log --kind round --since 7000").lines().count(), 3102);
}
