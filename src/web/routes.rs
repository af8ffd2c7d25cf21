//! What each address answers. The guard has checked the token by the time any of this runs.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{StatusCode, header},
    middleware,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use maud::Markup;
use serde::Deserialize;

use super::{Site, command, command::Order, guard::guard, pages};
use crate::{
    commands::advised,
    error::{Error, ErrorKind, Result},
    exchange::{Export, Format, THEME},
    ledger::{At, Ledger, Viewpoint},
    rules::{CreatureId, Seq},
};

/// Room for the longest note, with every character escaped.
const MOST_BYTES: usize = 128 << 10;

type Shared = State<Arc<Site>>;

pub(super) fn router(site: Arc<Site>) -> Router {
    let view = |render: fn(&Ledger, &Asked) -> Result<Markup>| {
        get(move |site: Shared, Query(asked): Query<Asked>| {
            with_ledger(site, move |ledger| Ok(Html(render(ledger, &asked)?.0)))
        })
    };
    // The players' routes take no query: they see the present, and nothing else.
    let players_view = |render: fn(&Ledger) -> Result<Markup>| {
        get(move |site: Shared| with_ledger(site, move |ledger| Ok(Html(render(ledger)?.0))))
    };
    Router::new()
        .route("/assets/{name}", get(asset))
        .route("/gm/{token}/", view(|ledger, _| pages::master::page(ledger)))
        .route("/gm/{token}/seal", get(seal))
        .route(
            "/gm/{token}/table",
            view(|ledger, asked| pages::table::table(ledger, asked.viewpoint(ledger)?, asked.at.is_some())),
        )
        .route(
            "/gm/{token}/timeline",
            view(|ledger, asked| pages::timeline::timeline(ledger, asked.viewpoint(ledger)?.end)),
        )
        .route(
            "/gm/{token}/why",
            view(|ledger, asked| {
                pages::history::why(ledger, asked.viewpoint(ledger)?, CreatureId(asked.id), asked.all)
            }),
        )
        .route("/gm/{token}/entry", view(|ledger, asked| pages::history::entry(ledger, Seq(asked.id))))
        .route("/gm/{token}/audit", view(|ledger, asked| pages::history::audit(ledger, asked.viewpoint(ledger)?)))
        .route("/gm/{token}/export/{name}", get(export))
        .route(
            "/gm/{token}/command",
            post(|site: Shared, Json(order): Json<Order>| {
                with_ledger(site, |ledger| command::obey(ledger, order).map(Json))
            }),
        )
        .route("/players/{token}/", players_view(pages::players::page))
        .route("/players/{token}/seal", get(seal))
        .route("/players/{token}/table", players_view(pages::players::table))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard))
        .with_state(site)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    at: Option<String>,
    as_recorded: bool,
    /// A creature or an entry.
    id: u32,
    all: bool,
    players: bool,
}

impl Asked {
    fn at(&self) -> Result<At> {
        Ok(At::new(self.at.as_deref().map(str::parse).transpose()?.unwrap_or_default(), self.as_recorded))
    }

    fn viewpoint(&self, ledger: &Ledger) -> Result<Viewpoint> {
        ledger.resolve(self.at()?)
    }
}

/// Each request opens the file anew, so it sees what any other process has done, even a sync.
async fn with_ledger<T: IntoResponse>(
    State(site): Shared,
    work: impl FnOnce(&mut Ledger) -> Result<T> + Send + 'static,
) -> Response {
    let respond =
        move || match Ledger::open(&site.ledger, site.operator.clone()).and_then(|mut ledger| work(&mut ledger)) {
            Ok(answer) => answer.into_response(),
            Err(error) => refusal(&advised(error)),
        };
    tokio::task::spawn_blocking(respond).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn refusal(error: &Error) -> Response {
    let status = match error.kind() {
        ErrorKind::Usage => StatusCode::BAD_REQUEST,
        ErrorKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Unconfirmed => StatusCode::CONFLICT,
        ErrorKind::File | ErrorKind::Damaged => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, Json(serde_json::json!({ "error": error }))).into_response()
}

async fn seal(site: Shared) -> Response {
    with_ledger(site, |ledger| Ok(ledger.seal(ledger.head()?)?.to_string())).await
}

/// `name` only says the format, and what the browser should call the download.
async fn export(site: Shared, Path((_, name)): Path<(String, String)>, Query(asked): Query<Asked>) -> Response {
    with_ledger(site, move |ledger| {
        let mut bytes = Vec::new();
        Export { format: Format::of_path(name.as_ref())?, at: asked.at()?, session: None, players: asked.players }
            .write(ledger, &mut bytes)?;
        Ok(([(header::CONTENT_DISPOSITION, "attachment")], bytes))
    })
    .await
}

async fn asset(Path(name): Path<String>) -> Response {
    const SCRIPT: &str = "text/javascript; charset=utf-8";
    let (kind, text) = match name.as_str() {
        "theme.css" => ("text/css", THEME),
        "screen.css" => ("text/css", include_str!("assets/screen.css")),
        "icon.svg" => ("image/svg+xml", include_str!("assets/icon.svg")),
        "page.js" => (SCRIPT, include_str!("assets/page.js")),
        "server.js" => (SCRIPT, include_str!("assets/server.js")),
        "master.js" => (SCRIPT, include_str!("assets/master.js")),
        "actions.js" => (SCRIPT, include_str!("assets/actions.js")),
        "table.js" => (SCRIPT, include_str!("assets/table.js")),
        "history.js" => (SCRIPT, include_str!("assets/history.js")),
        "timeline.js" => (SCRIPT, include_str!("assets/timeline.js")),
        "players.js" => (SCRIPT, include_str!("assets/players.js")),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
