//! The history as players read it: contents, battles, tallies, seals and the recap.

use std::collections::HashSet;

use hpledger::{Export, Format};
use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, browser::Browser, chromium::Chromium, each};

/// Entries 1 to 25.
const STORY: &str = "
    init --name Barrow
    add Ann --hp 10
    add Bob --hp 12
    add Cy --hp 8
    session start Ford
    add Orc --hp 6 --monster --count 2
    battle start Ambush
    damage orc1 7 --by Bob
    damage Ann 13 --by orc2
    round
    damage orc2 20 --by Bob
    aid Ann --by Cy
    round
    battle end --dismiss
    note 'They camp by the river.'
    session end
    session start
    damage Bob 30 --source rockfall
    dispute open 18 'I jumped clear'
    dispute rule 19 'You did not.'
    note 'hush: Cy cut the rope' --secret
    session end Mine
    session start Temple
    raise Bob --by Cy
    session end";

/// The text between the tags.
fn words(html: &str) -> String {
    let body = html.split_once("<body>").unwrap().1;
    body.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

fn after<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(mark).skip(1).map(|rest| rest.split('"').next().unwrap())
}

#[test]
fn the_contents_give_each_session_a_line() {
    let table = Table::with(STORY);
    for line in [
        "- [Session 1: Ford](#session-1), 2026-03-14. 1 battle with Orc ×2. **Ann falls.**\n",
        "- [Session 2: Mine](#session-2), 2026-03-14. **Bob dies.**\n",
        "- [Session 3: Temple](#session-3), 2026-03-14. **Bob is raised.**\n",
        "<a id=\"session-2\"></a>\n\n## Session 2: Mine\n",
    ] {
        assert_has(&table.ok("export --format markdown"), line);
    }
    assert_has(
        &words(&table.ok("export --format html")),
        "Session 1: Ford 1 battle with Orc ×2. Ann falls. 2026-03-14",
    );
    assert_lacks(&table.ok("export --format markdown --session 1"), "Contents");
}

#[test]
fn every_link_leads_to_one_anchor() {
    let table = Table::with(&format!("{STORY}\nvoid 15 --reason 'see #999'\ndispute open 5 'wrong title'"));
    for flags in ["", "--players", "--session 2"] {
        let page = table.ok(&format!("export --format html {flags}"));
        let anchors: HashSet<_> = after(&page, " id=\"").collect();
        assert_eq!(anchors.len(), after(&page, " id=\"").count());
        assert_eq!(after(&page, "href=\"#").find(|target| !anchors.contains(target)), None, "{flags}");
        assert!(["session-2", "entry-17", "entry-18", "entry-22"].iter().all(|anchor| anchors.contains(anchor)));
    }
}

#[test]
fn a_battle_is_summed_up() {
    let summary = "2 rounds against Orc ×2, who both fall. Ann falls to Orc 2 and is saved by Cy.";
    assert_has(&words(&Table::with(STORY).ok("export --format html")), summary);

    let table = Table::with(
        "init\nadd Ann --hp 30\nsession start\nadd Wolf --hp 9 --monster --count 3\nbattle start Pack
        damage wolf1 30\nround 2\ndamage Ann 1 --by wolf2\nsession end\ndispute open 8 'missed'
        session start\nround\ndamage wolf2 30 --by Ann\nrest 2 days\nnote 'Nobody ended the battle.'",
    );
    let chronicle = table.ok("export --format markdown");
    assert_has(&chronicle, "### Pack (day 1, 00:00)\n\n3 rounds against Wolf ×3, of whom 1 falls. Disputed: #8.");
    assert_has(&chronicle, "## Between sessions\n\n- *day 1, 00:02:* A dispute is opened");
    assert_has(&chronicle, "### Pack (continued)\n\n4 rounds in all against Wolf 2, who falls.");
    assert_has(chronicle.split_once("### Afterwards").unwrap().1, "Everybody rests 2 days");
}

#[test]
#[ignore = "needs Chromium"]
fn battles_are_folded_but_for_a_link_and_in_print() {
    let table = Table::with(STORY);
    table.ok("export -o story.html");
    let browser = Browser::start(Chromium::launch);
    browser.go(&format!("file://{}", table.path("story.html").display()));
    let shows_the_blow = || browser.evaluate("document.querySelector('#entry-9').checkVisibility()");
    browser.driver.resize(360, 740, false);
    browser.sees(".battle summary", "Ann falls to Orc 2");
    assert_eq!(shows_the_blow(), false);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);

    let turn_to = |media: &str| {
        browser.evaluate(&format!("[...document.styleSheets[0].cssRules].at(-1).media.mediaText = '{media}'"))
    };
    assert_eq!(browser.evaluate("[...document.styleSheets[0].cssRules].at(-1).media.mediaText"), "print");
    // Older browsers print nothing that is inside a closed `details`, whatever the style sheet says.
    assert_eq!(browser.evaluate("document.querySelector('details :is(.entry, .chart)') === null"), true);
    turn_to("screen");
    assert_eq!(shows_the_blow(), true);
    turn_to("print");
    assert_eq!(shows_the_blow(), false);

    for is_open in [true, false] {
        browser.click(".battle summary");
        assert_eq!(shows_the_blow(), is_open);
    }
    browser.evaluate("location.hash = 'entry-9'");
    browser.sees("#entry-9", "Ann takes 13 from Orc 2");
}

#[test]
fn the_tallies_count_blows_and_close_calls_only() {
    let table = Table::with(
        "init
        add Ann --hp 20 --level 4
        add Bob --hp 20 --level 4
        add Cy --hp 20
        add Idle --hp 20
        add Wight --hp 40 --level 4 --monster
        session start
        damage Wight Bob 5 --by Ann
        drain Bob --by Wight
        drain Wight --by Ann
        set Ann 2 --reason curse
        damage Cy 4
        damage Cy 20
        round 10 --yes
        raise Cy
        kill Bob
        raise Bob
        session end",
    );
    let page = table.ok("export --format html --session 1");
    for (name, figures) in [
        ("Ann", ["5", "0", "0", "none"]),
        ("Bob <span class=\"death\">died once</span>", ["0", "5", "0", "15 hp"]),
        ("Cy <span class=\"death\">died once</span>", ["0", "24", "0", "16 hp"]),
        ("Idle", ["0", "0", "0", "none"]),
    ] {
        let cells = figures.map(|figure| format!("<td class=\"figure\">{figure}</td>")).concat();
        assert_has(&page, &format!("<th>{name}</th>{cells}"));
    }
}

#[test]
fn a_seal_lists_the_corrections_that_reach_into_it() {
    let table = Table::with(STORY);
    let seals = each(&table.json("sessions")["sessions"], "seal");
    let verify = |session: usize| format!("verify --seal {}", seals[session - 1]);
    assert_has(&table.ok(&verify(2)), "nothing up to it has changed");

    table.run("amend 18 --reason smaller damage Bob 29 --source rockfall\nnote later\nvoid 27 --reason r");
    assert_eq!([1, 2].map(|session| table.json(&verify(session))["corrected_since"].clone()), [json!([]), json!([26])]);
    assert_has(&table.ok(&verify(2)), "since been corrected by #26.");
    assert_lacks(&table.ok(&verify(2)), "nothing up to it has changed");
    assert_eq!(each(&table.json("sessions")["sessions"], "corrected_since"), json!([[], [26], [26]]));
    assert_eq!(table.json("export --session 2 -o two.csv")["corrected_since"], json!([26]));
    for format in ["markdown", "html", "recap"] {
        let export = |flags: &str| table.ok(&format!("export --format {format} {flags}"));
        assert_has(&export("--session 2 --players"), "since been corrected by #26.");
        assert_lacks(&export("--session 2 --as-recorded"), "corrected");
        assert_lacks(&export("--session 1"), "corrected");
    }
}

#[test]
fn rewound_sessions_are_marked_and_not_told() {
    let table = Table::with(&format!("{STORY}\nrewind 14 --reason 'a dream'"));
    let sessions = &table.json("sessions")["sessions"];
    assert_eq!(each(sessions, "rewound"), json!([false, true, true]));
    assert_eq!(each(sessions, "partly_rewound_by"), json!([26, null, null]));
    assert_has(&table.ok("sessions"), "rewound by #26");

    let page = words(&table.ok("export --format html"));
    for told in ["sessions 2-3 rewound", "Session 3: Temple Rewound.", "and rewound in #26"] {
        assert_has(&page, told);
    }
    assert_lacks(&page, "rockfall");
    assert_has(&table.ok("export --format recap"), "Session 1: Ford");
}

#[test]
fn the_players_copy_says_so() {
    let table = Table::with(STORY);
    for (format, heading) in [("markdown", "# Barrow"), ("html", "<h1>Barrow"), ("recap", "**Barrow")] {
        assert_has(&table.ok(&format!("export --format {format} --players")), &format!("{heading} (players' copy)"));
        assert_lacks(&table.ok(&format!("export --format {format}")), "players' copy");
    }
    let mut export = Export::new(Format::Recap);
    (export.session, export.players) = (Some(3), true);
    assert_eq!(export.file_name(), "recap-session-3-players.md");
    assert_eq!(Export::new(Format::Html).file_name(), "chronicle.html");
}

#[test]
fn the_recap_tells_one_session() {
    let table = Table::with(STORY);
    let seal = table.json("sessions")["sessions"][1]["seal"].as_str().unwrap().to_owned();
    assert_eq!(
        table.ok("export --format recap --session 2"),
        format!(
            "**Barrow**\n**Session 2: Mine**\nPlayed on 2026-03-14.\n\n\
             **Fortunes**\n- Bob is killed by rockfall.\n\n\
             **Rulings**\n- Bob takes 30 from rockfall and dies (#18); disputed in #19: I jumped clear; ruled in #20: You did not.\n\n\
             **The party**\n- Ann: -3/10, unconscious\n- Bob: dead\n- Cy: 8/8\n\nSeal `{seal}`\n"
        )
    );
    assert_has(&table.ok("export --format recap"), "- Bob is raised from the dead by Cy.");
    assert_has(&table.ok("export --format recap --at 12"), "- Ambush: 2 rounds against Orc ×2, who both fall.");

    let unmarked =
        Table::with("init\nadd Ann --hp 9\nadd Rat --hp 1 --monster\ndamage Rat 2\nnote -- '- @everyone <3'");
    let recap = unmarked.ok("export --format recap");
    assert_has(&recap, "- The party meets Rat, who falls.");
    assert_has(&recap, "- \\- @\u{2060}everyone \\<3\n");
}

#[test]
fn a_long_recap_drops_whole_lines_and_the_least_important_first() {
    let title = "🐉".repeat(150);
    let mut script = format!("init --name {title}\nadd Ann --hp 9\nadd Bob --hp 9\nsession start {title}\n");
    for fight in 1..=60 {
        script += &format!("battle start 'Skirmish {fight} 🐉🐉🐉🐉🐉🐉🐉🐉'\nbattle end\nnote 'Chatter {fight}.'\n");
    }
    script += &format!("kill Bob\ndispute open 5 '{}'\ndispute open 6 'too soon'\nsession end", "x".repeat(1500));
    let recap = Table::with(&script).ok("export --format recap");
    assert!((1_900..2_000).contains(&recap.encode_utf16().count()), "{recap}");
    for kept in ["**Session 1**", "- Bob dies.\n", "too soon.\n", "- Ann: 9/9\n", "- Skirmish 1 ", "Seal `"] {
        assert_has(&recap, kept);
    }
    ["Chatter", "Skirmish 60", "xxx"].iter().for_each(|dropped| assert_lacks(&recap, dropped));
    let battles: Vec<_> = recap.lines().filter(|line| line.contains("Skirmish")).collect();
    assert!(battles.iter().all(|line| line.ends_with(": 1 round.")));
    assert_has(&recap, &format!("The chronicle has {} more lines.", 60 + 1 + 60 - battles.len()));
}

const VENOM: &str = "
    init
    add Ann --hp 20
    add Rex --hp 12 --monster --ally
    mark Ann hushed --secret --fatal --for '9 days'
    session start
    mark Ann poisoned --damage 2 --for '3 rounds'
    mark Ann cursed
    mark Ann hushful --secret
    round 4
    damage Ann 4 --burns
    damage Ann 4 --subdual
    damage Rex 30
    session end";

#[test]
fn markers_subdual_and_burns_are_in_every_export() {
    let table = Table::with(VENOM);
    let export = |format: &str| table.ok(&format!("export --format {format} --session 1"));
    for format in ["markdown", "html", "recap"] {
        ["cursed", "hushed", "3 subdual", "4 in burns"].iter().for_each(|told| assert_has(&export(format), told));
    }
    let (csv, page) = (export("csv"), export("html"));
    assert_has(&csv, ",settings,source,note\n");
    assert_eq!(csv.lines().filter(|row| row.contains(",marker_damaged,") && row.ends_with(" (poisoned)")).count(), 3);
    assert_has(&csv, ",takes 1 and 3 subdual\n");
    for drawn in ["<title>poisoned</title>", "<title>hushed</title>", "class=\"subdual\"", "class=\"burns\""] {
        assert_has(&page, drawn);
    }
    // Three turns of the poison, the burn, and a quarter of the last blow.
    assert_has(&page, "<th>Ann</th><td class=\"figure\">0</td><td class=\"figure\">11</td>");
}

#[test]
fn no_table_or_chart_shows_the_players_a_secret_marker() {
    let table = Table::with(VENOM);
    for format in ["csv", "markdown", "html", "recap"] {
        let export = table.ok(&format!("export --format {format} --session 1 --players"));
        assert_has(&export, "cursed");
        ["hush", "dead in"].iter().for_each(|secret| assert_lacks(&export, secret));
    }
}

#[test]
fn an_ally_stands_with_the_party() {
    let table = Table::with(VENOM);
    let session = &table.json("sessions")["sessions"][0];
    assert_eq!((&session["casualties"], &session["monsters_slain"]), (&json!(["Rex"]), &json!(0)));
    assert_has(&table.ok("export --format recap --players"), "- Rex dies.");
    assert_has(&table.ok("export --format csv --players"), "Rex,monster,,damaged,damaged,,12,-18,");
    let page = table.ok("export --format html --players");
    ["<span class=\"chart-name\">Rex", "<th>Rex <span class=\"death\">died<", "-18/12"]
        .iter()
        .for_each(|told| assert_has(&page, told));
}

#[test]
fn a_summary_neither_names_nor_counts_the_unseen() {
    let table = Table::with(
        "init\nadd Ann --hp 9\nadd Stalker --hp 9 --monster --count 2 --unseen\nbattle start
        damage stalker1 3 --by Ann\ndamage Ann 30 --by stalker2\nbattle end",
    );
    assert_has(&table.ok("export --format recap"), "1 round against Stalker ×2.");
    for format in ["markdown", "html", "recap"] {
        let export = table.ok(&format!("export --format {format} --players"));
        assert_has(&export, "1 round against something unseen.");
        assert_has(&export, "is killed by something unseen.");
        assert_lacks(&export, "Stalker");
    }
}

#[test]
fn moves_and_reversed_rewinds_read_as_the_story_now_stands_and_preparation_is_left_out() {
    let table = Table::with(
        "init\nadd Ann --hp 10\nsession start One\nencounter add Den 'Kobold (HD 1, hp 3)'\ndefine zap damage 3
        damage Ann 4\nheal Ann 1\ndamage Ann 2\nsession end\nmove 7 --after 8 --reason 'the cure came last'
        rewind 2 --reason dream --yes\nsession start Two\ndamage Ann 9\nsession end
        rewind 10 --as-recorded --reason 'no dream' --yes\nvoid 5 --reason 'no zap'
        session start Three\nrules set death-at=-8 --since 1 --throughout --reason agreed --yes",
    );
    let chronicle = table.ok("export --format markdown");
    assert_has(&chronicle, "(6 → 4). (#8)\n- *day 1, 00:00:* Ann is healed 1 (4 → 5). (#7)\n  - moved in #10");
    assert_has(&chronicle, "## Session 2: Two\n\nPlayed on 2026-03-14, and rewound in #15.");
    let entries: Vec<_> =
        table.ok("export --format csv").lines().map(|row| row.split(',').next().unwrap().to_owned()).collect();
    assert_eq!(entries, ["entry", "2", "6", "8", "7"]);
    for format in ["markdown", "html", "recap --session 1"] {
        let export = table.ok(&format!("export --format {format}"));
        ["Den", "Kobold", "zap", "takes 9"].iter().for_each(|absent| assert_lacks(&export, absent));
    }
    assert_has(&table.ok("export --format recap"), "death-at=-8");
}
