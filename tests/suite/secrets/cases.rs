//! The ways in which the players were once shown too much, or too little.

use hpledger::{Action, At, Campaign, Marker, Selection, Who};
use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, each, server::Server};

fn table(lines: &str) -> Table {
    Table::with(&format!("init\nadd Al --hp 20\n--yes {}", lines.replace("; ", "\n--yes ")))
}

/// All that the players can be shown, with its spacing evened out.
fn shown(table: &Table) -> String {
    let server = Server::start(table, "--port 0");
    let pages = ["table", "why?id=1&all=true"].map(|page| server.get(&format!("{}{page}", server.players)).body);
    let exports = ["markdown", "html", "csv", "recap", "jsonl"]
        .map(|form| table.ok(&format!("export --format {form} --players")));
    let answers = ["log", "log --json", "why Al --all"].map(|verb| table.ok(&format!("{verb} --players")));
    [pages.concat(), exports.concat(), answers.concat()].concat().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn log(table: &Table) -> String {
    table.ok("log --players").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn no_crossing_with_a_correction_lets_a_secret_out() {
    for lines in [
        "damage al 1; amend 3 --reason x mark al curse --secret; dispute open 3 SECRET; amend 3 --reason SECRET damage al 2",
        "mark al SECRET; unmark al secret; amend 3 --reason x mark al SECRET --secret",
        "mark al SECRET; unmark al secret; hide 3; void 3 --reason SECRET",
        "mark al SECRET --secret; amend 3 --reason x mark al SECRET --damage 1; round",
        "add SECRET --hp 777123; undo",
        "add SECRET --hp 777123; undo; note later; rewind 2 --reason again",
        "encounter add 1 '2 SECRETs (hp 5)'; meet 1; undo",
        "add Fang --hp 777123 --monster; set fang 10 --reason SECRET; edit fang --max 10; edit fang --ally; dispute open 4 SECRET",
        "add Dog --hp 5 --ally; edit dog --foe; edit dog --max 777123; set dog 777123 --reason SECRET; rewind 3 --reason again",
        "add Ogre --hp 777123; set ogre 777123 --reason SECRET; void 4 --reason SECRET; amend 3 --reason x add Ogre --hp 9 --monster",
        "add SECRET --hp 9 --unseen; damage secret 1 --note SECRET; damage al 1 by secret from SECRET",
        "add Imp --hp 9 --unseen; kill imp --note SECRET",
        "add SECRET --hp 9 --monster; hide 3; dismiss secret; hide 5; undo; undo; undo; undo",
        "add Mira --hp 9; damage al 2d6 --secret --source SECRET --note SECRET; dispute open 4 SECRET; act mira SECRET --secret",
        "damage al 1 --source SECRET; hide 3; void 3 --reason SECRET",
        "battle start SECRET; hide 3; damage al 1",
        "note SECRET; dispute open 3 SECRET; hide 3; rewind 2 --reason again",
        "damage al 1 --secret; reveal 3; amend 3 --reason SECRET damage al 2 --secret --source SECRET",
    ] {
        let shown = shown(&table(lines));
        let leak = ["SECRET", "777123"].iter().find_map(|secret| shown.find(secret));
        assert!(
            leak.is_none(),
            "{lines}\nshows: {}",
            leak.map_or("", |at| &shown[shown.floor_char_boundary(at.saturating_sub(200))..at + 6])
        );
    }
}

#[test]
fn a_slip_is_gone_even_as_recorded_but_an_undo_past_a_seal_is_a_correction() {
    let slip = table("add SECRET --hp 777123; undo");
    for form in ["markdown", "html", "csv"] {
        let export = slip.ok(&format!("export --format {form} --players --as-recorded --at 3"));
        ["SECRET", "777123"].iter().for_each(|secret| assert_lacks(&export, secret));
    }
    assert_eq!(each(&slip.json("log --players")["entries"], "entry"), json!([1, 2]));

    let sealed = table("session start; damage al 3; session end; undo; undo");
    assert_has(&log(&sealed), "Al takes 3 undone in #7");
    assert_has(&sealed.ok("export --format markdown --players"), "~~Al takes 3.~~");
}

#[test]
fn unseen_foes_cannot_be_counted() {
    let [one, many] = [1, 5].map(|count| {
        let table = table(&format!(
            "add Orc --hp 30 --monster; add Imp --hp 30 --unseen --count {count}; battle start; damage @foes 4 by al; \
             damage @foes 6; void 7 --reason r; rest 1 turn --except 'imp*'; battle end --dismiss"
        ));
        ["log", "export --format csv", "export --format markdown"].map(|verb| {
            let answer = table.ok(&format!("{verb} --players"));
            answer.split("Seal").next().unwrap().to_owned()
        })
    });
    assert_eq!(one, many);
    assert_eq!(many[0].matches("Something unseen takes 4").count(), 1);
}

#[test]
fn a_secret_action_shows_what_it_does_and_no_more() {
    let table = table(
        "add Mira --hp 9 --current 5; add Orc --hp 30 --monster; rest 1 hour; damage al orc 2d6 by mira from dagger --secret",
    );
    let entry = &table.json("log --players")["entries"][5];
    assert_eq!(each(&entry["effects"], "name"), json!(["Al", "Orc"]));
    ["Mira", "dagger", "2d6"].iter().for_each(|secret| assert_lacks(&entry.to_string(), secret));
    assert_eq!(table.json("log --players --by mira")["entries"], json!([]));
    assert_eq!(each(&table.json("log mira --players --since 5")["entries"], "entry"), json!([]));
    let tallies = |flags| {
        table
            .ok(&format!("export --format html {flags}"))
            .split("Tallies")
            .nth(1)
            .unwrap()
            .split("</table>")
            .next()
            .unwrap()
            .to_owned()
    };
    assert_ne!(tallies("--players"), tallies(""), "only the game master's copy credits Mira with the blow");

    table.ok("amend 6 --reason misheard --amount 3");
    assert_lacks(&log(&table), "dagger");
    table.ok("reveal 6");
    assert_has(&log(&table), "from Mira (dagger)");
    assert_has(&log(&table), "misheard");
}

#[test]
fn revealing_venom_shows_the_death_and_corrects_nothing() {
    let table = table("session start; mark al venom --secret --fatal --for 2 rounds; round 2; session end");
    let before = (table.json("status")["creatures"].clone(), table.ok("why al --players"));
    assert_lacks(&before.1, "venom");
    assert_has(&table.ok("reveal 4 --dry-run"), "venom");
    assert_eq!(table.ok("why al --players"), before.1);

    table.ok("reveal 4");
    assert_has(&table.ok("why al --players"), "succumbs (venom)");
    assert_eq!(
        (table.json("status")["creatures"].clone(), table.json("sessions")["sessions"][0]["corrected_since"].clone()),
        (before.0, json!([]))
    );
    assert_eq!(table.sql().pragma_query_value(None, "user_version", |row| row.get(0)), Ok(3));

    table.run("rewind 5 --reason again");
    table.ok("fork 5 fork.hpl");
    [table.ok("why al --players"), table.ok("why al --players -f fork.hpl")]
        .iter()
        .for_each(|why| assert_has(why, "venom"));
    table.ok("hide 4");
    assert_lacks(&shown(&table), "venom");
    table.ok("undo");
    assert_has(&log(&table), "venom");
    table.ok("verify");
}

#[test]
fn the_game_masters_status_says_whether_a_marker_is_secret_now() {
    let table = table("mark al venom --secret; mark al slowed; reveal 3; hide 4");
    assert_eq!(each(&table.json("status")["creatures"][0]["markers"], "secret"), json!([false, true]));
}

#[test]
fn an_old_marker_follows_its_entry_however_much_has_been_recorded_since() {
    let table = table(&format!(
        "mark al SECRET; amend 3 --reason r mark al SECRET --secret; amend 3 --reason r mark al SECRET{}",
        "; round".repeat(400)
    ));
    let server = Server::start(&table, "--port 0");
    let page = || server.get(&server.players).body;
    assert_lacks(&page(), "SECRET");
    table.ok("reveal 3");
    assert_has(&page(), "SECRET");
}

#[test]
fn a_foes_defences_show_in_no_figure() {
    let table = table(
        "add Orc --hp 90 --monster --resists fire; damage orc 14 --type fire --by al; damage orc 8 --type fire --subdual",
    );
    let shown = shown(&table);
    ["Orc takes 14 fire from Al", "Orc takes 8 fire to subdue", r#"<th>Al</th><td class="figure">14</td>"#]
        .iter()
        .for_each(|told| assert_has(&shown, told));
    assert_lacks(&shown, "resist");
}

#[test]
fn the_phones_have_the_order_of_those_in_sight() {
    let table =
        table("add Orc --hp 9 --monster; add SECRET --hp 9 --unseen; initiative al 6 secret 777123 orc 2; turn; turn");
    assert_has(&shown(&table), r#"<li aria-current="step"><b>Al</b> <span>6 · now</span></li><li><b>Orc</b>"#);
    ["SECRET", "777123"].iter().for_each(|secret| assert_lacks(&shown(&table), secret));
    assert_has(&table.refused("hide 7"), "cannot be hidden");
}

#[test]
fn the_seed_cannot_be_revealed_and_time_and_rules_cannot_be_hidden() {
    let table = table("session start; round; rules set death-at=con; rewind 4 --reason r; add Orc --hp 3 --monster");
    assert_has(&table.refused("reveal 1"), "its seed");
    for entry in [1, 3, 4, 5, 6] {
        assert_has(&table.refused(&format!("hide {entry}")), "cannot be hidden");
    }
    assert_has(&table.refused("why orc --players"), "only of the party");
}

#[test]
fn a_secret_correction_that_changes_a_sealed_session_is_always_told() {
    const TOLD: &str = "a hidden entry, added later (#7), changed this";
    let sealed = "session start; damage al 1; round 2; session end; insert 4 --reason SECRET";
    let poisoned = table(&format!("{sealed} mark al SECRET --secret --fatal --for 1 round"));
    for verb in [
        "log",
        "why al",
        "export --format markdown",
        "export --format html",
        "export --format csv",
        "export --format recap",
    ] {
        let answer = poisoned.ok(&format!("{verb} --players"));
        assert_has(
            &answer.split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', ""),
            if verb.ends_with("html") { "a hidden entry, added later" } else { TOLD },
        );
    }
    assert_lacks(&shown(&poisoned), "SECRET");

    // One that changes nothing is not told, and so is not cited either.
    let idle = table(&format!("{sealed} note SECRET --secret"));
    assert_lacks(&idle.ok("export --format markdown --players"), "#7");
    assert_has(&idle.ok("export --format markdown"), "corrected by #7");
}

#[test]
fn a_dispute_says_when_the_players_will_not_see_it_and_their_own_claim_is_always_shown() {
    let table = table("add Orc --hp 30 --monster; heal orc 2; damage al 1");
    assert_has(&table.ok("dispute open 4 quietly"), "the players will not see this");
    assert_has(&table.ok("dispute rule 6 quietly"), "the players will not see this");
    assert_lacks(&table.ok("dispute open 5 openly"), "will not see");
    assert_lacks(&table.ok("dispute open 4 'no cure works here' --from-player"), "will not see");
    table.ok("dispute rule 9 'This one does'");
    assert_has(&table.refused("hide 9"), "a player's own claim");
    let shown = shown(&table);
    assert_lacks(&shown, "quietly");
    ["openly", "no cure works here", "ruled in #10: This one does"].iter().for_each(|told| assert_has(&shown, told));
}

#[test]
fn a_player_sees_her_own_claims_through_a_restart() {
    let table = table("add Orc --hp 30 --monster; heal orc 2");
    let server = Server::start(&table, "--port 0");
    let claim = |cookie: &str, text: &str| {
        let (headers, body) =
            (server.host() + "Content-Type: application/json\r\n" + cookie, json!({ "entry": 4, "text": text }));
        server.request("POST", &format!("{}claim", server.players), &headers, &body.to_string())
    };
    let given = claim("", "first").headers;
    let cookie = format!("Cookie: {}\r\n", given.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap());
    ["second", "third", "fourth"].iter().for_each(|text| assert_eq!(claim(&cookie, text).status, 200));
    assert_eq!(claim("", "another's").status, 200);
    assert_eq!(server.post(&format!("{}claims/2/drop", server.master), &json!({})).status, 200);
    drop(server);

    table.run("dispute open 4 third --from-player\ndispute open 4 fourth --from-player\ndispute rule 6 Denied");
    let server = Server::start(&table, "--port 0");
    let page = server.request("GET", &server.players, &(server.host() + &cookie), "").body;
    for (text, standing) in [("first", "Waiting"), ("second", "Dropped"), ("third", "Open"), ("fourth", "Ruled on")] {
        let own = page.split("id=\"own-claims\"").nth(1).unwrap().split("<li").find(|item| item.contains(text));
        assert_has(own.unwrap(), standing);
    }
    assert_lacks(&page, "another's");
    assert_lacks(&server.get(&server.players).body, "own-claims");
    let screen = server.get(&server.master).body;
    assert_eq!(
        [1, 2, 3, 4, 5].map(|claim| screen.contains(&format!("claim-{claim}"))),
        [true, false, false, false, true]
    );
}

#[test]
fn the_browser_offers_the_archive_and_says_how_the_players_see_an_entry() {
    let table = table("damage al 1 from dart --secret; round");
    let server = Server::start(&table, "--port 0");
    assert_has(&server.get(&server.players).body, "archive.jsonl");
    assert_eq!(server.get(&format!("{}archive.jsonl", server.players)).headers.matches("attachment").count(), 1);
    assert_eq!(server.get(&format!("{}archive.jsonl", server.players)).body, table.ok("export --players"));
    let page = |entry| {
        server
            .get(&format!("{}entry?id={entry}", server.master))
            .body
            .split("id=\"seen\"")
            .nth(1)
            .unwrap()
            .split("</article>")
            .next()
            .unwrap()
            .to_owned()
    };
    assert_lacks(&page(3), "dart");
    ["Al takes 1", "closed", "reveal 3"].iter().for_each(|told| assert_has(&page(3), told));
    assert_has(&page(2), "hide 2");
    assert_lacks(&page(4), "hide 4");
}

#[test]
fn the_library_keeps_and_reveals_secrets() {
    let table = Table::empty();
    let (mut campaign, al) = (Campaign::create(table.ledger(), "init\nadd Al --hp 20").unwrap(), || Who::named("Al"));
    campaign.perform(Action::damage(al(), 3).source("dart").secret()).unwrap();
    campaign.perform(Action::mark(al(), Marker::named("venom")).secret()).unwrap();
    let sources = |campaign: &Campaign| {
        let log = campaign.log(At::NOW, Selection::default().concerning(al()).for_players()).unwrap();
        Vec::from_iter(log.into_iter().filter(|entry| entry.kind == "damaged").map(|entry| entry.source))
    };
    assert_eq!(sources(&campaign), [None]);
    assert_eq!(campaign.explain_to_players(al(), At::NOW).unwrap().creature.markers, []);
    [3, 4].into_iter().for_each(|entry| drop(campaign.perform(Action::reveal(entry)).unwrap()));
    assert_eq!(sources(&campaign), [Some("dart".into())]);
    assert_eq!(campaign.explain_to_players(al(), At::NOW).unwrap().creature.markers[0].name, "venom");
    campaign.perform(Action::hide(3)).unwrap();
    assert_eq!(sources(&campaign), [None]);
}

#[test]
fn the_recap_calls_nobody_and_the_csv_tells_of_temporary_points() {
    let table =
        table("session start; note 'pizza@everyone 5@here https://a.b/@here gm@example.org'; temp al 5; damage al 3");
    let recap = table.ok("export --format recap --players");
    ["@everyone", "@here"].iter().for_each(|call| assert_lacks(&recap, call));
    assert_has(&recap, "gm@example.org");
    assert_has(table.ok("export --format csv").lines().last().unwrap(), "takes 3, all on temporary points");
}
