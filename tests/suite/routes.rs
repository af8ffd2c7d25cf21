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
    assert_eq!(server.line(&format!("note {}", "x".repeat(140_000))).status, 413);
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
        ["7319", "4107", "3212", "5212", "2000", "7321", "hush", "dead in"]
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
    let pages = ["", "table?at=4", "timeline", "why?id=1", "entry?id=4", "audit"]
        .map(|route| format!("{}{route}", server.master));
    for path in pages.iter().chain([&server.players]) {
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
    assert_eq!(Server::start(&table, "--port 0 --new-tokens").get(&addresses.0).status, 403);
}
