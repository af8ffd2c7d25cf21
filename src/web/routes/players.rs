//! The players' addresses. None of them writes to the ledger.

use axum::{
    Json, Router,
    http::{HeaderMap, header},
    response::Response,
    routing::{get, post},
};

use super::{Routes, Shared, for_audience, for_script, in_turn, page};
use crate::{
    error::Error,
    export::{Export, Format},
    views::Audience::Onlookers,
    web::{
        claims::{Claimant, Raised},
        pages::players,
    },
};

pub(super) fn routes() -> Routes {
    let table = || page(Onlookers, |visit| players::table(visit).map(Some));
    let routes = [
        ("", table()),
        ("table", table()),
        ("why", page(Onlookers, players::why)),
        ("recap", page(Onlookers, players::recap)),
        ("dispute", page(Onlookers, players::dispute)),
        ("claim", post(claim)),
        ("archive.jsonl", get(archive)),
    ];
    routes.into_iter().fold(Router::new(), |all, (name, route)| all.route(&format!("/players/{{token}}/{name}"), route))
}

async fn claim(host: Shared, headers: HeaderMap, Json(raised): Json<Raised>) -> Response {
    const TAKEN: &str = "The game master has it. You can follow it under “Your claims”, at the table.";
    let claimant = Claimant::of(&headers).unwrap_or_else(Claimant::fresh);
    for_audience(Onlookers, host, |host| {
        let cookie = [(header::SET_COOKIE, claimant.cookie())];
        let raised = host.open().and_then(|ledger| {
            players::disputable(&ledger, raised.entry)?.ok_or_else(|| Error::refused("there is no such entry"))?;
            host.change_claims(&ledger, |claims| claims.raise(raised, claimant, &ledger))
        });
        for_script(Onlookers, raised.map(|()| (cookie, TAKEN)))
    })
    .await
}

async fn archive(host: Shared) -> Response {
    in_turn(host.site.archive_queue.clone(), host, |host| {
        let (export, mut bytes) = (Export { players: true, ..Export::new(Format::Jsonl) }, Vec::new());
        let named = [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}\"", export.file_name()))];
        for_script(Onlookers, host.open().and_then(|ledger| export.write(&ledger, &mut bytes)).map(|_| (named, bytes)))
    })
    .await
}
