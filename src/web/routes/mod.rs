//! What each address answers. The guard has checked the token by the time any of this runs.

mod master;
mod players;
mod shelf;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Extension},
    http::{HeaderMap, StatusCode, Uri},
    middleware,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{MethodRouter, get},
};
use maud::Markup;
use serde::Deserialize;

use super::{
    Door, Queue, Served,
    assets::asset,
    claims::Claimant,
    guard::guard,
    host::{Host, Stage},
    pages::{begin, failure},
    upload, visit,
    visit::Visit,
};
use crate::{
    commands::advised,
    error::{Error, Result},
    rules::Preset,
    views::Audience,
};

/// Room for the longest note, with every character escaped.
pub(super) const MOST_BYTES: usize = 128 << 10;
pub(super) const TOO_LONG: &str = "That is past the limit of 128 KiB for an order. Shorten it, or record it in parts.";

type Shared = Extension<Arc<Host>>;
type Routes = Router;
type Route = MethodRouter;

#[derive(Default, Deserialize)]
#[serde(default)]
struct DemoOf {
    rules: Preset,
}

/// A door for the players has none of the game master's routes, whatever the guard would say.
pub(super) fn router(door: Door, served: Served) -> Router {
    let mut routes =
        shared("players", Audience::Onlookers).merge(players::routes()).route("/assets/{name}", get(asset));
    if !door.is_for_players() {
        routes = routes.merge(shared("gm", Audience::Master)).merge(master::routes());
        if let Served::Shelf(_) = served {
            routes = routes.merge(shelf::routes());
        }
    }
    routes
        .fallback(|uri: Uri| async move { failure::page(StatusCode::NOT_FOUND, "There is no such page.", Some(&uri)) })
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::map_response(name_the_limit))
        .layer(middleware::from_fn_with_state((door, served), guard))
}

async fn name_the_limit(uri: Uri, response: Response) -> Response {
    let words = if uri.path().ends_with("/roster") { upload::TOO_LARGE } else { TOO_LONG };
    match response.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => (status, words).into_response(),
        _ => response,
    }
}

fn shared(role: &str, audience: Audience) -> Routes {
    let seal = move |host: Shared| {
        for_audience(audience, host, move |host| {
            let seal = host.open().and_then(|ledger| Ok(ledger.seal(ledger.head()?)?.to_string()));
            for_program(seal.map_err(|error| failure::fit_for(audience, error)))
        })
    };
    let pulse = move |host: Shared| {
        for_audience(audience, host, move |host| match host.stage() {
            Stage::Unbegun => begin::PULSE.into_response(),
            Stage::Demo | Stage::Campaign => {
                for_script(audience, host.open().and_then(|ledger| visit::pulse(host, &ledger)))
            }
        })
    };
    Router::new()
        .route(&format!("/{role}/{{token}}"), get(with_last_slash))
        .route(&format!("/{role}/{{token}}/seal"), get(seal))
        .route(&format!("/{role}/{{token}}/pulse"), get(pulse))
}

/// The pages' own addresses are relative, and need the slash. So is this one, since a proxy may put a path before it.
async fn with_last_slash(uri: Uri) -> Redirect {
    let token = uri.path().rsplit('/').next().unwrap_or_default();
    Redirect::temporary(&format!("{token}/{}", uri.query().map(|query| format!("?{query}")).unwrap_or_default()))
}

/// `render` gives nothing where the audience has no such page.
fn page(audience: Audience, render: impl Fn(&Visit) -> Result<Option<Markup>> + Copy + Send + Sync + 'static) -> Route {
    get(move |host: Shared, uri: Uri, headers: HeaderMap| {
        for_audience(audience, host, move |host| {
            if host.stage() == Stage::Unbegun {
                return Html(begin::page(host, audience).0).into_response();
            }
            let page = host.open().and_then(|ledger| {
                let mut visit = Visit::new(host, &ledger, &uri, audience)?;
                visit.claimant = Claimant::of(&headers);
                render(&visit)
            });
            match page {
                Ok(Some(page)) => Html(page.0).into_response(),
                Ok(None) => failure::page(StatusCode::NOT_FOUND, "There is no such page.", Some(&uri)),
                Err(error) => failure::page(failure::status(&error), &failure::words(audience, error), Some(&uri)),
            }
        })
    })
}

async fn for_audience(
    audience: Audience,
    host: Shared,
    work: impl FnOnce(&Host) -> Response + Send + 'static,
) -> Response {
    match audience {
        Audience::Master => blocking(host, work).await,
        _ => in_turn(Arc::clone(&host.site.players_queue), host, work).await,
    }
}

/// The turn goes with the work, which runs on even if its client has hung up.
async fn in_turn(queue: Queue, host: Shared, work: impl FnOnce(&Host) -> Response + Send + 'static) -> Response {
    let turn = queue.lock_owned().await;
    blocking(host, move |host| (work(host), turn).0).await
}

async fn blocking(Extension(host): Shared, work: impl FnOnce(&Host) -> Response + Send + 'static) -> Response {
    on_a_thread(move || {
        let _files = host.site.files.read();
        work(&host)
    })
    .await
}

async fn on_a_thread(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|_| failure::page(StatusCode::INTERNAL_SERVER_ERROR, "hpledger has failed at this.", None))
}

/// The answer to a program, to which an error is the command line's JSON.
fn for_program(answer: Result<impl IntoResponse>) -> Response {
    let refusal = |error: Error| (failure::status(&error), Json(serde_json::json!({ "error": advised(error) })));
    answer.map_err(refusal).into_response()
}

/// The answer to a page's script, to which an error is a sentence that it can show.
fn for_script(audience: Audience, answer: Result<impl IntoResponse>) -> Response {
    let refusal = |error: Error| (failure::status(&error), Html(maud::html! { (failure::words(audience, error)) }.0));
    answer.map_err(refusal).into_response()
}
