//! The styles and scripts, which are built into the program.

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};

use crate::export::THEME;

macro_rules! by_name {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = by_name!(
    "begin.js" "cards.js" "form.js" "keys.js" "line.js" "live.js" "master.js" "orders.js" "page.js" "panel.js"
    "players.js" "preview.js" "server.js" "shelf.js" "sift.js" "storage.js" "travel.js" "upload.js" "work.js"
);

const SCREEN: &str = concat!(
    include_str!("assets/controls.css"),
    include_str!("assets/frame.css"),
    include_str!("assets/roster.css"),
    include_str!("assets/pages.css"),
);

pub(super) async fn asset(Path(name): Path<String>) -> Response {
    let (kind, text) = match name.as_str() {
        "theme.css" => ("text/css; charset=utf-8", THEME),
        "screen.css" => ("text/css; charset=utf-8", SCREEN),
        "icon.svg" => ("image/svg+xml", include_str!("assets/icon.svg")),
        // The first release had these, and its addresses go on answering.
        "actions.js" | "history.js" | "table.js" | "timeline.js" => {
            return Redirect::temporary("master.js").into_response();
        }
        _ => match SCRIPTS.iter().find(|(script, _)| *script == name) {
            Some((_, text)) => ("text/javascript; charset=utf-8", *text),
            None => return StatusCode::NOT_FOUND.into_response(),
        },
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
