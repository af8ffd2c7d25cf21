//! `open`: a folder of campaigns, looked after from a browser.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{
    Table, assert_has, assert_lacks,
    browser::eventually,
    server::{Reply, Server, request},
};

const PLAYED: &str =
    "init --name Barrow\nadd Ann --hp 20\nsession start\ndamage ann 1\nsession end\nsession start\ndamage ann 2";

struct Shelf {
    server: Server,
    table: Table,
}

/// The text of `page` between `before` and the next `after`.
#[track_caller]
fn between<'a>(page: &'a str, before: &str, after: &str) -> &'a str {
    page.split_once(before).unwrap_or_else(|| panic!("{before} is not in {page}")).1.split_once(after).unwrap().0
}

fn id(file: &str) -> String {
    hex::encode(&Sha256::digest(file)[..8])
}

impl Shelf {
    /// With a copy of one played campaign under each name.
    fn with(files: &[&str]) -> Self {
        let table = Table::with(PLAYED);
        fs::create_dir(table.path("games")).unwrap();
        files.iter().for_each(|file| drop(table.ok(&format!("backup games/{file}"))));
        Self { server: Server::shelf(&table), table }
    }

    fn get(&self, page: &str) -> String {
        self.server.get(&format!("{}{page}", self.server.master)).body
    }

    fn post(&self, route: &str, message: &Value) -> Reply {
        self.server.post(&format!("{}{route}", self.server.master), message)
    }

    fn upload(&self, route: &str, bytes: &[u8]) -> Reply {
        let (address, path) = (format!("127.0.0.1:{}", self.server.port), format!("{}{route}", self.server.master));
        request(&address, "POST", &path, &self.server.host(), bytes)
    }

    #[track_caller]
    fn run(&self, errand: &str, file: &str, mut fields: Value) -> String {
        (fields["errand"], fields["id"]) = (errand.into(), id(file).into());
        let reply = self.post("errand", &fields);
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body
    }

    fn page(&self, file: &str) -> String {
        self.get(&format!("campaign?id={}", id(file)))
    }

    /// The game master's path, and the players'.
    fn links(&self, file: &str) -> [String; 2] {
        let master = format!("/gm/{}/", between(&self.page(file), "href=\"/gm/", "/"));
        let players =
            format!("/players/{}/", between(&self.server.get(&format!("{master}prepare")).body, "\"/players/", "/"));
        [master, players]
    }

    fn order(&self, file: &str, line: &str) {
        let order = json!({ "id": uuid::Uuid::now_v7(), "line": line });
        assert_has(&self.server.post(&format!("{}order", self.links(file)[0]), &order).body, "records");
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.table.path(folder))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

#[test]
fn a_title_names_a_new_file_in_the_folder_and_replaces_none() {
    let shelf = Shelf::with(&["barrow.hpl"]);
    for title in ["Barrow", "../../<b>out", "/tmp/x", "backups", " "] {
        let words: Vec<_> = [format!("--name={title}")].into_iter().filter(|_| title != " ").collect();
        assert_has(&shelf.post("begin", &json!({ "words": words })).body, "/prepare");
    }
    assert_eq!(
        shelf.files("games"),
        ["b-out.hpl", "backups.hpl", "barrow-2.hpl", "barrow.hpl", "campaign.hpl", "tmp-x.hpl"]
    );
    assert_eq!(shelf.table.standing("ann -f games/barrow.hpl"), "17 ok");
    assert_has(&shelf.get(""), "../../&lt;b&gt;out");

    let moving_in = |today: &str| json!({ "words": ["--name=Old", "--calendar=greyhawk", format!("--today={today}"), "--session=41"] });
    assert_has(&shelf.post("begin", &moving_in("30 Planting 576")).body, "Planting has 28 days");
    shelf.post("begin", &moving_in("12 Planting 576"));
    let status = shelf.table.json("-f games/old.hpl status");
    assert_eq!(json!([status["session"], status["game_date"]]), json!([41, "12 Planting 576"]));
}

#[test]
fn each_ledger_has_links_of_its_own_that_outlast_a_renaming_and_a_restart() {
    let mut shelf = Shelf::with(&["barrow.hpl", "copy.hpl"]);
    shelf.run("fork", "barrow.hpl", json!({ "session": "1", "title": "Other path" }));
    assert_eq!(shelf.table.standing("ann -f games/other-path.hpl"), "19 ok");
    let links = ["barrow.hpl", "copy.hpl", "other-path.hpl"].map(|file| shelf.links(file));
    assert_eq!(links.iter().flatten().collect::<std::collections::HashSet<_>>().len(), 6);
    shelf.server.post(&format!("{}claim", links[1][1]), &json!({ "entry": 4, "text": "It missed" }));
    assert_has(&shelf.server.get(&links[1][0]).body, "It missed");
    assert_lacks(&shelf.server.get(&links[0][0]).body, "It missed");

    shelf.run("back-up", "barrow.hpl", json!({}));
    shelf.run("rename", "barrow.hpl", json!({ "title": "Copy" }));
    assert_eq!(shelf.files("games"), ["backups", "copy-2.hpl", "copy.hpl", "other-path.hpl"]);
    assert_eq!(shelf.files("games/backups"), ["copy-2.backup-session-2-entry-7.hpl"]);
    shelf.server.stop();
    shelf.server = Server::shelf(&shelf.table);
    assert_has(&shelf.server.get(&links[0][1]).body, "<title>Copy");

    shelf.run("new-links", "copy-2.hpl", json!({}));
    assert_eq!(
        links.map(|[master, players]| [master, players].map(|link| shelf.server.get(&link).status)),
        [[403; 2], [200; 2], [200; 2]]
    );
}

#[test]
fn a_session_that_ends_leaves_a_backup_and_restoring_it_loses_nothing() {
    let shelf = Shelf::with(&["barrow.hpl"]);
    ["session end", "ann 5"].iter().for_each(|line| shelf.order("barrow.hpl", line));
    assert_eq!(shelf.table.json("-f games/backups/barrow.backup-session-2-entry-8.hpl verify")["entries"], 8);
    let restore_latest = || {
        let backup = between(&shelf.page("barrow.hpl"), "name=\"backup\" value=\"", "\"").to_owned();
        shelf.run("restore", "barrow.hpl", json!({ "backup": backup }));
        shelf.table.standing("ann -f games/barrow.hpl")
    };
    assert_eq!(restore_latest(), "17 ok");
    assert_lacks(&shelf.get(""), "set-aside");
    shelf.run("restore", "barrow.hpl", json!({ "backup": id(".set-aside-1") }));
    assert_eq!(shelf.table.standing("ann -f games/barrow.hpl"), "12 ok");
    assert_has(&shelf.run("verify", "barrow.hpl", json!({})), "9 entries");
}

#[test]
fn a_damaged_a_newer_and_a_lost_ledger_say_so_and_the_others_open() {
    let shelf = Shelf::with(&["sound.hpl", "damaged.hpl", "newer.hpl", "lost.hpl"]);
    ["damaged.hpl", "lost.hpl"].iter().for_each(|file| drop(shelf.run("back-up", file, json!({}))));
    shelf.table.write("games/damaged.hpl", "not a ledger any more");
    fs::remove_file(shelf.table.path("games/lost.hpl")).unwrap();
    rusqlite::Connection::open(shelf.table.path("games/newer.hpl"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let list = shelf.get("");
    for said in ["Damaged.hpl is not a ledger", "newer format 99", "Upgrade hpledger", "lost.hpl is gone"] {
        assert_has(&list.to_lowercase(), &said.to_lowercase());
    }
    shelf.order("sound.hpl", "ann 1");
    for file in ["damaged.hpl", "lost.hpl"] {
        shelf.run("restore", file, json!({ "backup": between(&shelf.page(file), "name=\"backup\" value=\"", "\"") }));
        shelf.order(file, "ann 1");
    }
    assert_eq!(shelf.table.read("games/damaged.set-aside-1.hpl"), "not a ledger any more");
}

#[test]
fn an_upload_is_verified_and_bounded_and_joins_the_list() {
    let shelf = Shelf::with(&["barrow.hpl"]);
    let (ledger, archive) = (fs::read(shelf.table.ledger()).unwrap(), shelf.table.ok("export"));
    let players = shelf.table.ok("export --players");
    for sound in [&ledger, archive.as_bytes()] {
        assert_eq!(shelf.upload("take-in", sound).status, 200);
    }
    let changed = archive.replace("\"amount\":2", "\"amount\":3");
    for unsound in [&ledger[..ledger.len() / 2], changed.as_bytes(), players.as_bytes(), b"hello", b""] {
        let refusal = shelf.upload("take-in", unsound);
        assert_ne!(refusal.status, 200);
        assert_lacks(&refusal.body, "state");
    }
    let huge = format!("{}Content-Length: {}\r\n", shelf.server.host(), 2_u64 << 30);
    assert_has(&shelf.server.request("POST", &format!("{}take-in", shelf.server.master), &huge, "").body, "1 GiB");
    assert_eq!(shelf.files("games"), ["barrow-2.hpl", "barrow-3.hpl", "barrow.hpl"]);
    assert_eq!(shelf.table.json("-f games/barrow-3.hpl status")["seal"], shelf.table.json("status")["seal"]);

    let seal = shelf.table.json("sessions")["sessions"][0]["seal"].as_str().unwrap().to_owned();
    assert_has(&shelf.upload(&format!("proof?seals={seal}&who=ann"), players.as_bytes()).body, "Ann is ok at 19");
    let changed = players.replace("\"amount\":1", "\"amount\":3");
    assert_has(&shelf.upload(&format!("proof?seals={seal}"), changed.as_bytes()).body, "ine 4");
}

#[test]
fn phones_reach_only_the_players_view_of_one_campaign_and_only_while_they_are_let_in() {
    let shelf = Shelf::with(&["barrow.hpl", "other.hpl"]);
    let switched = shelf.post("errand", &json!({ "errand": "let-phones-in", "id": id("barrow.hpl") }));
    if switched.status != 200 {
        return assert_has(&switched.body, "on no network");
    }
    let page = shelf.page("barrow.hpl");
    assert_has(between(&page, "QR code\">", "</div>"), "<svg");
    let address = between(&page, "players-address\">http://", "/");
    let status = |path: &str| request(address, "GET", path, &format!("Host: {address}\r\n"), b"").status;
    let ([master, players], [_, others]) = (shelf.links("barrow.hpl"), shelf.links("other.hpl"));
    assert_eq!([&players, &master, &others, &shelf.server.master].map(|path| status(path)), [200, 403, 403, 403]);
    shelf.post("errand", &json!({ "errand": "keep-phones-out" }));
    eventually(|| std::net::TcpStream::connect(address).err().map(drop).ok_or("phones are still let in".into()));
}

#[test]
fn a_second_open_finds_the_first_and_a_page_can_stop_it() {
    let mut shelf = Shelf::with(&["barrow.hpl"]);
    let second = shelf.table.json("open games/barrow.hpl --no-browser");
    assert_eq!(json!([second["shelf"], second["already_open"]]), json!([shelf.server.url(&shelf.server.master), true]));
    let chosen = shelf.server.get(&format!("{}table?id={}", shelf.server.master, id("barrow.hpl")));
    assert_has(&chosen.headers, &shelf.links("barrow.hpl")[0]);
    assert_eq!(shelf.server.get("/shelf/00/").status, 403);
    assert_has(&shelf.table.refused("open games/none.hpl --no-browser"), "there is no");
    shelf.post("errand", &json!({ "errand": "stop" }));
    eventually(|| shelf.server.has_ended().then_some(()).ok_or("it goes on".into()));
}
