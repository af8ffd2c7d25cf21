//! What each address answers. The guard has checked the token by the time any of this runs.

mod master;
mod players;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode, Uri},
    middleware,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{MethodRouter, get},
};
use maud::Markup;

use super::{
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
    views::Audience,
};

/// Room for the longest note, with every character escaped.
pub(super) const MOST_BYTES: usize = 128 << 10;
pub(super) const TOO_LONG: &str = "That is past the limit of 128 KiB for an order. Shorten it, or record it in parts.";

type Shared = State<Arc<Host>>;
type Routes = Router<Arc<Host>>;
type Route = MethodRouter<Arc<Host>>;

pub(super) fn router(host: Arc<Host>) -> Router {
    Router::new()
        .route("/assets/{name}", get(asset))
        .merge(shared("gm", Audience::Master))
        .merge(shared("players", Audience::Onlookers))
        .merge(master::routes())
        .merge(players::routes())
        .fallback(|uri: Uri| async move { failure::page(StatusCode::NOT_FOUND, "There is no such page.", Some(&uri)) })
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::map_response(name_the_limit))
        .layer(middleware::from_fn_with_state(Arc::clone(&host), guard))
        .with_state(host)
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
        blocking(host, move |host| {
            let seal = host.open().and_then(|ledger| Ok(ledger.seal(ledger.head()?)?.to_string()));
            for_program(seal.map_err(|error| failure::fit_for(audience, error)))
        })
    };
    let pulse = move |host: Shared| {
        blocking(host, move |host| match host.stage() {
            Stage::Unbegun => begin::PULSE.into_response(),
            Stage::Demo | Stage::Campaign => {
                for_script(audience, host.open().and_then(|ledger| visit::pulse(host, &ledger)))
            }
        })
    };
    Router::new()
        .route(&format!("/{role}/{{token}}"), get(|uri: Uri| async move { with_last_slash(&uri) }))
        .route(&format!("/{role}/{{token}}/seal"), get(seal))
        .route(&format!("/{role}/{{token}}/pulse"), get(pulse))
}

/// The pages' own addresses are relative, and need the slash.
fn with_last_slash(uri: &Uri) -> Redirect {
    Redirect::temporary(&format!("{}/{}", uri.path(), uri.query().map(|query| format!("?{query}")).unwrap_or_default()))
}

/// `render` gives nothing where the audience has no such page.
fn page(audience: Audience, render: impl Fn(&Visit) -> Result<Option<Markup>> + Copy + Send + Sync + 'static) -> Route {
    get(move |host: Shared, uri: Uri, headers: HeaderMap| {
        blocking(host, move |host| {
            if host.stage() == Stage::Unbegun {
                return Html(begin::page(&host.site, audience).0).into_response();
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

async fn blocking(State(host): Shared, work: impl FnOnce(&Host) -> Response + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(move || work(&host)).await;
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
