//! The players' view behind a real reverse proxy, with HTTPS.

use std::{
    net::{TcpListener, TcpStream},
    process::{Child, Command},
};

use super::*;
use crate::support::{browser::eventually, chromium::INSECURE_HOST, succeeded};

struct Nginx(Child);

impl Nginx {
    /// Publishes `upstream` at `/table/`, as the manual's recipe does, and passes on `host`.
    fn start(table: &Table, port: u16, upstream: u16, host: &str) -> Self {
        let certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=table.test";
        succeeded(table.launch("openssl").args(certify.split(' ')).output().unwrap());
        let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|spool| format!("{spool}_temp_path spool;"))
            .concat();
        table.write(
            "nginx.conf",
            format!(
                "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {spools}
                server {{
                    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                    location /table/ {{ proxy_pass http://127.0.0.1:{upstream}/; proxy_set_header Host {host}; }}
                }} }}"
            ),
        );
        let launch = |nginx| {
            Command::new(nginx).arg("-p").arg(table.path("")).args(["-c", "nginx.conf", "-e", "stderr"]).spawn()
        };
        let nginx = Self(
            launch("nginx").or_else(|_| launch("/usr/sbin/nginx")).expect("nginx is missing; .ci/test installs it"),
        );
        eventually(|| TcpStream::connect(("127.0.0.1", port)).map(drop).map_err(|error| error.to_string()));
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
#[ignore = "needs Chromium and nginx"]
fn players_watch_and_dispute_through_nginx_and_the_screen_does_not_answer_there() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let url = format!("https://{INSECURE_HOST}:{port}/table");
    let page = Screen::serving(Table::with(FIGHT), &format!("--public-url {url}"));
    let hosts = ["$host", "$proxy_host", &format!("127.0.0.1:{}", page.server.port)].map(String::from);
    for (entry, host) in (6..).zip(hosts) {
        let _nginx = Nginx::start(&page.table, port, page.server.public_port.unwrap(), &host);
        page.go(&format!("{url}{}", page.server.master));
        page.sees("main", "Only the players' view is served here");
        page.go(page.server.printed.trim_end_matches('/'));
        page.sees("#party", "Aldric");
        page.table.ok("damage al 1");
        page.click(&format!("[aria-label='Dispute #{entry}']"));
        page.fill("textarea", &format!("Missed by {entry}"));
        page.click("main: I dispute this");
        page.sees("output", "The game master has it");
        page.click("main: ← The table");
        page.sees("#own-claims", &format!("Missed by {entry}"));
        page.visit("");
        page.sees("#claims", &format!("Missed by {entry}"));
    }
}
