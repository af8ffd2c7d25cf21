//! Whether old foes are set aside never, in crowds or at once, every command must get the same answer.

use hpledger::{At, Campaign};
use rand::RngExt;

use crate::support::{Table, random::Player};

/// Names that are parts, starts, initials and respellings of one another.
const SORTS: &[&str] = &["Goblin", "Hobgoblin", "Frog", "'Guard L1'", "'Guard L2'", "Mirage", "Gnöll", "'Giant Rat'"];
const GROUPS: &[&str] = &["camp", "12", "'12. Annex'", "'7: Well'", "gate"];
const WORDS: &[&str] = &[
    "goblin",
    "goblin2",
    "gob3",
    "g1",
    "g3",
    "gr2",
    "gobiln7",
    "hob",
    "guardl12",
    "l23",
    "gnoll1",
    "gnöll2",
    "mi",
    "mirage",
    "frog",
    "'gob*'",
    "'*2'",
    "'guardl1*'",
    "@camp",
    "camp",
    "@12",
    "@7",
    "@gate",
    "@nobody",
    "@foes",
    "goblin1,frog2",
];

#[test]
fn setting_foes_aside_changes_no_answer() {
    // These campaigns are played four times over, so there is only one of each family.
    for seed in super::seeds(3) {
        let script = script(seed);
        let [never, in_crowds, at_once] = ["never", "", "at-once"].map(|policy| answers(&script, policy));
        for other in [&in_crowds, &at_once] {
            for (line, (expected, answer)) in script.iter().zip(never.0.iter().zip(&other.0)) {
                assert_eq!(answer, expected, "{line}");
            }
        }
        assert_eq!([never.1, at_once.1], [false, true], "only one of the two has pages");
    }
}

fn script(seed: u64) -> Vec<String> {
    let (table, mut player) = (Table::empty(), Player::new(seed));
    let opening = player.opening();
    let mut campaign = Campaign::create(table.ledger(), &opening).unwrap();
    let mut script: Vec<_> = opening.lines().map(String::from).collect();
    for turn in 0..100 {
        let lines = match player.dice.random_range(0..10) {
            _ if turn < 5 => fight(&mut player),
            0 => fight(&mut player),
            1 => player.action(),
            2 => player.correction(campaign.status(At::NOW).unwrap().entry),
            3..6 => question(&mut player),
            _ => deed(&mut player),
        };
        for line in lines.lines() {
            // Only for the number of the latest entry, which a correction needs.
            let _ = campaign.record(&format!("--yes {line}"));
            script.push(format!("--yes {}{line}", player.pick(&["", "--json "])));
        }
    }
    script.extend(["--json status", "--json log", "audit", "verify"].map(String::from));
    script
}

fn fight(player: &mut Player) -> String {
    let (sort, group, count) = (player.pick(SORTS), player.pick(GROUPS), player.pick(&[1, 3, 12]));
    let blow = player.pick(&["damage @foes 1d8", "kill @foes", "damage @foes 2 --subdual", "round"]);
    format!("add {sort} --hp 8 --monster --count {count} --group {group}\nbattle start\n{blow}\nround 20\nbattle end")
}

fn question(player: &mut Player) -> String {
    let question = player.pick(&[
        "status",
        "status --all",
        "status WHO",
        "why WHO",
        "forecast WHO",
        "log WHO --last 3",
        "whatif --void 8",
        "whatif --set half-damage=up",
        "diff 12",
    ]);
    question.replace("WHO", player.pick(WORDS))
}

fn deed(player: &mut Player) -> String {
    let deed = player.pick(&[
        "damage WHO 3",
        "WHO 2",
        "heal WHO 1d4",
        "damage Aldric 1 --by WHO",
        "raise WHO",
        "dismiss WHO",
        "recall WHO",
        "group GROUP WHO",
        "mark WHO asleep",
        "edit Ogre --name WHO",
        "add WHO --hp 3",
        "add SORT --hp 2,3",
        "rest 1 day",
        "rest 3 days --except WHO",
        "rest --until whole --only WHO",
        "pass 8 days",
    ]);
    deed.replace("WHO", player.pick(WORDS)).replace("GROUP", player.pick(GROUPS)).replace("SORT", player.pick(SORTS))
}

/// What each line printed, and whether any foe was set aside.
fn answers(script: &[String], policy: &str) -> (Vec<String>, bool) {
    let (table, divider) = (Table::empty(), "check nobody-at-all 0");
    table.ok(&script[0]);
    // The prompt carries on past a refusal.
    let lines: String = script[1..].iter().map(|line| format!("{line}\n{divider}\n")).collect();
    table.write("lines", lines);
    let printed = std::fs::File::create(table.path("printed")).unwrap();
    let mut play = table.command("play");
    play.env("HPLEDGER_TEST_SET_ASIDE", policy).stdin(std::fs::File::open(table.path("lines")).unwrap());
    play.stdout(printed.try_clone().unwrap()).stderr(printed).status().unwrap();
    let printed = without_seals(&table.read("printed"));
    let answers: Vec<_> =
        [""].into_iter().chain(printed.split("nobody-at-all")).map(String::from).take(script.len()).collect();
    assert_eq!(answers.len(), script.len(), "{printed}");
    // The padding brings a snapshot, which has the pages.
    table.write("padding", "note padding\n".repeat(256));
    assert!(table.command("run padding").env("HPLEDGER_TEST_SET_ASIDE", policy).output().unwrap().status.success());
    (answers, table.sql().prepare("SELECT 1 FROM snapshots WHERE reducer < 0").unwrap().exists([]).unwrap())
}

/// Hashes depend on the entries' random ids.
fn without_seals(text: &str) -> String {
    let is_hash = |word: &&str| word.len() > 16 && word.bytes().take(16).all(|byte| byte.is_ascii_hexdigit());
    text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !is_hash(word)).collect()
}
