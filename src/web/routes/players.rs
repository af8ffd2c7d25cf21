//! The players' addresses. None of them writes to the ledger.

use axum::{Json, Router, response::Response, routing::post};

use super::{Routes, Shared, blocking, for_script, page};
use crate::{
    error::Error,
    views::Audience::Onlookers,
    web::{claims::Raised, pages::players},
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
    ];
    routes.into_iter().fold(Router::new(), |all, (name, route)| all.route(&format!("/players/{{token}}/{name}"), route))
}

async fn claim(host: Shared, Json(raised): Json<Raised>) -> Response {
    blocking(host, |host| {
        let raised = host.open().and_then(|ledger| {
            players::disputable(&ledger, raised.entry)?.ok_or_else(|| Error::refused("there is no such entry"))?;
            host.claims().raise(raised)
        });
        for_script(Onlookers, raised.map(|()| "The game master has it, and will open it as a dispute or let it go."))
    })
    .await
}
