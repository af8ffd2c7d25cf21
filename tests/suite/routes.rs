//! The server's routes and their guards.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::{Table, assert_has, assert_lacks, server::Server};

fn serving() -> (Table, Server) {
    let table = Table::with(
        "init\nadd Aldric --hp 20\nadd Ogre --hp 7319 --monster\ndamage Ogre 4107\nnote 'hush: a spy' --secret",
    );
    let server = Server::start(&table, "--port 0");
    (table, server)
}

#[test]
fn each_role_needs_its_own_token() {
    let (table, server) = serving();
    let (as_master, as_players) = (server.players.replace("players", "gm"), server.master.replace("gm", "players"));
    for path in
        ["/", "/gm/", "/gm//table", "/players/x/table", &as_master, &format!("{as_master}export/a.jsonl"), &as_players]
    {
        assert_eq!(server.get(path).status, 403, "{path}");
    }
    for route in ["command", "why?id=2", "audit", "export/a.csv", "timeline", "entry?id=5"] {
        assert_eq!(server.get(&format!("{}{route}", server.players)).status, 404, "{route}");
    }
    let order = json!({ "id": Uuid::now_v7(), "line": "kill Aldric" }).to_string();
    for (base, status) in [(&server.players, 404), (&as_master, 403)] {
        assert_eq!(
            server
                .request(
                    "POST",
                    &format!("{base}command"),
                    &(server.host() + "Content-Type: application/json\r\n"),
                    &order
                )
                .status,
            status
        );
    }
    assert_eq!(table.standing("Aldric"), "20 ok");
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let (_table, server) = serving();
    let with = |headers: String| server.request("GET", &server.master, &headers, "").status;
    assert_eq!(with(format!("Host: localhost:{}\r\n", server.port)), 200);
    assert_eq!(with(server.host() + &format!("Origin: {}\r\n", server.url(""))), 200);
    assert_eq!(with(format!("Host: elsewhere.example:{}\r\n", server.port)), 403);
    assert_eq!(with(format!("Host: 192.0.2.1:{}\r\n", server.port)), 403);
    assert_eq!(with("Host: 127.0.0.1:1\r\n".into()), 403);
    assert_eq!(with(server.host() + "Origin: http://elsewhere.example\r\n"), 403);
    assert_eq!(with(server.host() + "Origin: null\r\n"), 403);
    let as_a_form = server.request(
        "POST",
        &format!("{}command", server.master),
        &(server.host() + "Content-Type: text/plain\r\n"),
        "{}",
    );
    assert_eq!(as_a_form.status, 415);
}

#[test]
fn requests_are_bounded_and_responses_carry_the_policy() {
    let (_table, server) = serving();
    let too_long = server.line(&format!("note {}", "x".repeat(140_000)));
    assert_eq!(too_long.status, 413);
    assert_has(&too_long.body, "limit of 128 KiB");
    for path in [server.master.as_str(), &server.players, "/assets/master.js", "/"] {
        assert_has(
            &server.get(path).headers,
            "content-security-policy: default-src 'none'; script-src 'self'; style-src 'self'",
        );
    }
}

#[test]
fn no_request_can_name_a_file() {
    let (table, server) = serving();
    table.write("script.hp", "kill Aldric");
    let before = table.file_names();
    for line in [
        "run script.hp",
        "import script.hp",
        "fork 2 new.hpl",
        "backup new.hpl",
        "roster script.hp",
        "export -o new.csv",
        "init",
        "demo",
        "status -f other.hpl",
        "amend 4 --reason r run script.hp",
        "whatif --amend 4 'backup new.hpl'",
    ] {
        assert_eq!(server.line(line).status, 400, "{line}");
    }
    assert_eq!(server.get("/assets/..%2Fcampaign.hpl").status, 404);
    assert_eq!((table.file_names(), table.json("status")["entry"].clone()), (before, json!(5)));
}

#[test]
fn a_repeated_request_records_once() {
    let (table, server) = serving();
    let order = json!({ "id": Uuid::now_v7(), "words": ["damage", "--", "Aldric", "3"] });
    std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(|| assert_eq!(server.order(&order).status, 200))).len());
    assert_eq!(table.standing("Aldric"), "17 ok");
}

#[test]
fn refusals_are_in_the_words_of_the_command_line() {
    let (table, server) = serving();
    let reply = server.line("damage Aldrik 3");
    assert_eq!(
        (reply.status, serde_json::from_str::<Value>(&reply.body).unwrap()),
        (422, serde_json::from_str(&table.refused("damage Aldrik 3 --json")).unwrap())
    );
}

#[test]
fn a_preview_records_nothing_and_goes_stale() {
    let (table, server) = serving();
    let preview = server.order(&json!({ "id": Uuid::now_v7(), "line": "void 4 --reason r", "preview": true }));
    let preview: Value = serde_json::from_str(&preview.body).unwrap();
    assert_has(preview["text"].as_str().unwrap(), "7319/7319");
    assert_eq!(table.json("round")["entry"], 6);
    let confirmation = json!({ "id": Uuid::now_v7(), "line": "void 4 --reason r", "confirmed": true, "previewed_at": preview["seal"] });
    assert_has(&server.order(&confirmation).body, "recorded since the preview");
}

#[test]
fn monsters_numbers_and_secrets_never_leave_for_the_players() {
    let (table, server) = serving();
    for (command, word) in [
        ("round", ">badly hurt<"),
        ("heal Ogre 2000", ">hurt<"),
        ("heal Ogre 9000", ">unhurt<"),
        ("damage Ogre 7321", ">down<"),
    ] {
        table.ok(command);
        let page = server.get(&format!("{}table", server.players)).body;
        assert_has(&page, word);
        assert_has(&page, "<strong>20</strong>/20");
        ["7319", "3212", "5212", "2000", "9000", "hush", "dead in"]
            .iter()
            .for_each(|hidden| assert_lacks(&page, hidden));
    }
}

#[test]
fn what_people_type_is_escaped_on_every_page() {
    let table = Table::with(
        "init --name '<img>'\nadd '\"><img>' --hp 9\nbattle start '<img>'\ndamage img 12 --note '<img>'\ndispute open 4 '<img>'",
    );
    let server = Server::start(&table, "--port 0");
    assert_eq!(server.post(&format!("{}claim", server.players), &json!({ "entry": 4, "text": "<img>" })).status, 200);
    let pages = ["", "table?at=4", "timeline", "why?id=1", "entry?id=4", "audit"];
    let more =
        ["history?q=%3Cimg%3E", "sessions", "disputes", "prepare", "menu?id=1", "form?name=damage", "?at=%3Cimg%3E"];
    let masters = pages.iter().chain(&more).map(|route| format!("{}{route}", server.master));
    let players = ["", "why?id=1", "dispute?id=4"].map(|route| format!("{}{route}", server.players));
    for path in &masters.chain(players).collect::<Vec<_>>() {
        let page = server.get(path).body;
        assert_has(&page, "&lt;img&gt;");
        assert_lacks(&page, "<img>");
    }
}

#[test]
fn the_addresses_outlive_a_restart_until_renewed() {
    let (table, server) = serving();
    let addresses = (server.master.clone(), server.players.clone());
    drop(server);
    let again = Server::start(&table, "--port 0");
    assert_eq!((again.master.clone(), again.players.clone()), addresses);
    std::fs::rename(table.ledger(), table.path("renamed.hpl")).unwrap();
    assert_eq!(Server::start(&table, "--port 0 -f renamed.hpl").master, addresses.0);
    let renewed = Server::start(&table, "--port 0 -f renamed.hpl --new-tokens");
    assert_eq!(renewed.get(&addresses.0).status, 403);
    assert_has(&renewed.get(&addresses.1).body, "Ask the game master for a new one");
}

/// On Windows no variable moves the folder where they are kept.
#[cfg(unix)]
#[test]
fn the_addresses_that_were_kept_by_path_go_on_working() {
    use sha2::{Digest, Sha256};

    let table = Table::with("init");
    let path = table.ledger().canonicalize().unwrap();
    let key = hex::encode(&Sha256::digest(path.as_os_str().as_encoded_bytes())[..8]);
    std::fs::create_dir_all(table.path("state/hpledger")).unwrap();
    table.write(&format!("state/hpledger/tokens-{key}.json"), r#"{"master":"aa","players":"bb"}"#);
    assert_eq!(Server::start(&table, "--port 0").master, "/gm/aa/");
    std::fs::rename(path, table.path("renamed.hpl")).unwrap();
    assert_eq!(Server::start(&table, "--port 0 -f renamed.hpl").players, "/players/bb/");
}

#[test]
fn a_confirmation_is_tied_to_the_seals_hash() {
    let (table, server) = serving();
    let order = |route: &str, seal: &Value| {
        let order = json!({ "id": Uuid::now_v7(), "line": "void 4 --reason r", "previewed_at": seal });
        server.post(&format!("{}{route}", server.master), &order).body
    };
    for route in ["command", "order"] {
        assert_has(&order(route, &json!("5:0123456789abcdef")), "recorded since the preview");
    }
    assert_has(&order("order", &Value::Null), "needs confirming");
    assert_eq!(table.standing("Ogre"), "3212 ok");
    order("order", &table.json("status")["seal"]);
    assert_eq!(table.standing("Ogre"), "7319 ok");
}

#[test]
fn a_repeated_order_is_answered_as_recorded_although_it_would_now_be_refused() {
    let (table, server) = serving();
    let order = json!({ "id": Uuid::now_v7(), "line": "kill Aldric" });
    for _ in 0..2 {
        assert_has(&server.post(&format!("{}order", server.master), &order).body, "✓ #6");
    }
    assert_eq!(table.json("status")["entry"], 6);
}

#[test]
fn every_form_opens_and_spells_only_flags_that_its_command_has() {
    let (table, server) = serving();
    let values = |page: &str, attribute: &str| -> Vec<String> {
        page.split(&format!(" {attribute}=\""))
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"))
            .collect()
    };
    let get = |route: &str| server.get(&format!("{}{route}", server.master));
    let mut forms: Vec<_> = ["more", "prepare", "entry?id=3", "entry?id=4"]
        .iter()
        .flat_map(|page| values(&get(page).body, "data-panel"))
        .collect();
    forms.retain(|address| address.starts_with("form?"));
    assert!(forms.len() > 50, "{forms:?}");
    for address in forms {
        let form = get(&address);
        assert_eq!(form.status, 200, "{address}");
        let verb = &values(&form.body, "data-words")[0];
        let mut help = table.ok(&format!("{verb} --help"));
        if verb == "define" {
            help += &["damage", "mark"].map(|work| table.ok(&format!("define spell {work} --help"))).concat();
        }
        let words = [values(&form.body, "name"), values(&form.body, "value")].concat().join(" ");
        words.split(' ').filter(|word| word.starts_with("--")).for_each(|flag| assert_has(&help, flag));
    }
}

#[test]
fn the_players_pages_keep_every_secret() {
    let table = Table::with(
        "init\nadd Aldric --hp 20\nsession start\nadd Ogre --hp 7319 --monster --note hush\n\
         add Hushling --hp 7319 --monster --unseen\nbattle start\ndamage Aldric 3 --by Hushling --note hush\n\
         mark Aldric hushing --secret --damage 1 --fatal --for 9 rounds\nset Ogre 5212 --reason hush\n\
         amend 9 --reason hush set Ogre 5213 --reason hush\nnote hush --secret\nnote hush\nround\nsession end",
    );
    let server = Server::start(&table, "--port 0");
    let get = |route: &str| server.get(&format!("{}{route}", server.players));
    assert_has(&get("why?id=1").body, "takes 3 from something unseen");
    let numbered = (0..=15).flat_map(|id| ["why?all=true&", "dispute?", "recap?"].map(|page| format!("{page}id={id}")));
    for route in numbered.chain(["".into(), "?at=4".into()]) {
        let page = get(&route).body.to_lowercase();
        ["hush", "7319", "5212", "5213", "dead in"].iter().for_each(|secret| assert_lacks(&page, secret));
    }
    assert_eq!([get("why?id=2").status, get("why?id=3").status, get("dispute?id=11").status], [404; 3]);
}

#[test]
fn claims_write_nothing_and_are_bounded() {
    let (table, server) = serving();
    let before = std::fs::read(table.ledger()).unwrap();
    let claim = |entry: u32, text: &str| {
        server.post(&format!("{}claim", server.players), &json!({ "entry": entry, "text": text }))
    };
    assert_has(&claim(4, &"x".repeat(301)).body, "limit of 300 characters");
    assert_eq!(claim(4, " \n").status, 400);
    // A secret note is answered as an entry that does not exist is.
    assert_eq!((claim(5, "what?").status, claim(5, "what?").body), (422, claim(99, "what?").body));
    (0..20).for_each(|number| assert_eq!(claim(4, &format!("claim {number}")).status, 200));
    assert_has(&claim(4, "one more").body, "20 claims are waiting");
    assert_eq!(server.post(&format!("{}claims/1/drop", server.master), &json!({})).status, 200);
    assert_eq!(claim(4, "one more").status, 200);
    assert!(before == std::fs::read(table.ledger()).unwrap());
}

#[test]
fn errors_are_pages_and_show_the_players_no_path() {
    let (table, server) = serving();
    for (route, status, words) in
        [("entry?id=99", 422, "no entry #99"), ("why?id=x", 400, "cannot be read"), ("lost", 404, "no such page")]
    {
        let page = server.get(&format!("{}{route}", server.master));
        assert_eq!(page.status, status);
        [words, "<!DOCTYPE html>", "href=\".\">Go to the first page"]
            .iter()
            .for_each(|part| assert_has(&page.body, part));
    }
    std::fs::remove_file(table.ledger()).unwrap();
    assert_has(&server.get(&server.master).body, "campaign.hpl");
    for route in ["", "table", "seal", "pulse", "why?id=1"] {
        let page = server.get(&format!("{}{route}", server.players));
        assert_eq!(page.status, 503);
        assert_lacks(&page.body, "campaign.hpl");
    }
}

#[test]
fn an_address_without_its_last_slash_is_sent_on() {
    let (_table, server) = serving();
    for address in [&server.master, &server.players] {
        assert_has(
            &server.get(&format!("{}?at=2", address.trim_end_matches('/'))).headers,
            &format!("location: {}/?at=2", address.split('/').nth(2).unwrap()),
        );
    }
}

#[test]
fn a_backup_and_one_sessions_export_can_be_downloaded() {
    let table = Table::with("init\nadd Aldric --hp 20\nsession start One\nsession end\nsession start Two\nsession end");
    let server = Server::start(&table, "--port 0");
    let export = server.get(&format!("{}export/a.md?session=2&players=true", server.master));
    assert_eq!(export.body, table.ok("export --format markdown --session 2 --players"));
    assert_has(&export.headers, "players");

    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let mut backup = agent.get(server.url(&format!("{}backup", server.master))).call().unwrap();
    table.write("copy.hpl", backup.body_mut().read_to_vec().unwrap());
    assert_eq!(table.json("status -f copy.hpl"), table.json("status"));
}

#[test]
fn a_roster_is_bytes_under_its_own_limit() {
    let (table, server) = serving();
    let upload = |query: &str, bytes: &str| {
        server.request("POST", &format!("{}roster?into=party&{query}", server.master), &server.host(), bytes)
    };
    let padded = format!("Name,HP,Story\nMira,16,{}\n", "x".repeat(200_000));
    assert_has(&upload("extension=csv", &padded).body, "Mira");
    assert_eq!(upload("extension=csv", &"x".repeat((64 << 20) + 1)).status, 413);
    assert_eq!(upload("extension=csv&file=party.csv", "").status, 400);
    assert_eq!(table.json("status")["entry"], 5);
}

#[test]
fn a_campaign_is_begun_once_and_its_links_go_with_it() {
    let table = Table::empty();
    let server = Server::start(&table, "--port 0");
    let begin = |words: Value| server.post(&format!("{}begin", server.master), &json!({ "words": words })).status;
    assert_has(&server.get(&server.players).body, "has not begun");
    assert_eq!([begin(json!(["-f", "other.hpl"])), begin(json!(["--rules=chess"]))], [400; 2]);
    assert_eq!([begin(json!(["--rules=cyllian"])), begin(json!([]))], [200, 422]);
    assert_eq!(table.json("rules")["family"], "cyllian");
    std::fs::rename(table.ledger(), table.path("renamed.hpl")).unwrap();
    assert_eq!(Server::start(&table, "--port 0 -f renamed.hpl").master, server.master);
}

#[test]
#[cfg(target_os = "linux")]
fn open_hands_the_game_masters_address_to_the_browser() {
    let table = Table::with("init");
    table.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(table.path("xdg-open"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let server = Server::run(table.command("serve --json --port 0 --open").env("PATH", table.folder.path()));
    crate::support::browser::eventually(|| match std::fs::read_to_string(table.path("opened")) {
        Ok(address) if address.trim() == server.url(&server.master) => Ok(()),
        other => Err(format!("{other:?} was opened")),
    });
}
