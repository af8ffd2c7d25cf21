//! `serve --public-url`: the players' view for a group that plays online.

use std::{io::Write, net::TcpStream};

use serde_json::json;

use crate::support::{
    Table, assert_has,
    server::{Server, request},
};

const PLAYED: &str = "init\nadd Ann --hp 20\ndamage ann 1";

#[test]
fn the_public_port_has_the_players_view_and_nothing_else_whatever_the_host() {
    let table = Table::with(PLAYED);
    let server = Server::start(&table, "--port 0 --public-url HTTPS://Table.example:443/");
    assert_eq!(server.printed, format!("https://table.example{}", server.players));
    let public = format!("127.0.0.1:{}", server.public_port.unwrap());
    for host in ["table.example", &public, &format!("127.0.0.1:{}", server.port), "localhost"] {
        let headers = format!("Host: {host}\r\nContent-Type: application/json\r\n");
        let status = |method, path: &str| request(&public, method, path, &headers, b"{}").status;
        assert_eq!([status("GET", &server.players), status("GET", "/assets/players.js")], [200; 2]);
        let as_a_player = server.master.replace("/gm/", "/players/");
        let disguised = format!("{}../..{}", server.players, server.master);
        for path in [&server.master, &format!("{}seal", server.master), &as_a_player, &disguised] {
            assert!([403, 404].contains(&status("GET", path)), "{path}");
        }
        assert_eq!(status("POST", &format!("{}command", server.master)), 403);
    }
    let claim_from = |origin: &str| {
        let headers = format!("Host: {public}\r\nOrigin: {origin}\r\nContent-Type: application/json\r\n");
        let claim = json!({ "entry": 3, "text": origin }).to_string();
        request(&public, "POST", &format!("{}claim", server.players), &headers, claim.as_bytes()).status
    };
    assert_eq!(["https://table.example", "https://other.example"].map(claim_from), [200, 403]);
    assert_has(&server.get(&server.master).body, "https://table.example");
}

#[test]
fn connections_that_never_finish_keep_nothing_from_the_game_master() {
    let table = Table::with(PLAYED);
    let server = Server::start(&table, "--port 0 --public-url https://table.example");
    let stalled = |request: String| {
        let mut stream = TcpStream::connect(("127.0.0.1", server.public_port.unwrap())).unwrap();
        stream.write_all(request.as_bytes()).map(|()| stream).unwrap()
    };
    let head = format!("POST {}claim HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n", server.players);
    let _open: Vec<_> =
        (0..60).flat_map(|_| [head.clone(), format!("{head}Content-Length: 99\r\n\r\n{{")]).map(stalled).collect();
    assert_has(&server.line("damage ann 2").body, "19 → 17");
    assert_has(&server.get(&server.players).body, "Ann");
}
