//! The shelf's addresses.

use std::{future::poll_fn, io::Write, pin::Pin, sync::Arc};

use axum::{
    Extension, Json, Router,
    body::{Body, HttpBody},
    extract::Query,
    http::Uri,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use maud::Markup;
use serde::Deserialize;
use tempfile::TempDir;

use super::{DemoOf, Route, Routes, for_script, on_a_thread, with_last_slash};
use crate::{
    error::{Error, Result},
    views::Audience,
    web::{
        beginning::{self, Beginning},
        pages::{begin, failure, shelf},
        shelf::{Errand, MOST_BYTES, Shelf, TOO_LARGE, UPLOAD},
        visit,
    },
};

type Shared = Extension<Arc<Shelf>>;

pub(super) fn routes() -> Routes {
    let routes = [
        ("", page(|shelf, _| shelf::list(shelf))),
        ("campaign", page(|shelf, uri| shelf::campaign(shelf, &visit::asked::<Chosen>(uri)?.id))),
        ("table", get(table)),
        ("pulse", get(|shelf| act(shelf, |shelf| Ok(shelf.pulse())))),
        ("begin", page(|shelf, _| Ok(begin::on_shelf(shelf))).post(begin)),
        ("demo", post(|shelf, Query(DemoOf { rules }): Query<DemoOf>| act(shelf, move |shelf| shelf.show_demo(rules)))),
        ("errand", post(|shelf, Json(errand): Json<Errand>| act(shelf, |shelf| shelf.run(errand).map(Json)))),
        ("take-in", post(take_in)),
        ("proof", post(proof)),
    ];
    let bare = Router::new().route("/shelf/{token}", get(with_last_slash));
    routes.into_iter().fold(bare, |all, (name, route)| all.route(&format!("/shelf/{{token}}/{name}"), route))
}

#[derive(Deserialize)]
struct Chosen {
    id: String,
}

fn page(render: fn(&Shelf, &Uri) -> Result<Markup>) -> Route {
    get(move |Extension(shelf): Shared, uri: Uri| {
        on_a_thread(move || match render(&shelf, &uri) {
            Ok(page) => Html(page.0).into_response(),
            Err(error) => failure::page(failure::status(&error), &failure::words(Audience::Master, error), Some(&uri)),
        })
    })
}

async fn act<T: IntoResponse>(shelf: Shared, work: impl FnOnce(&Arc<Shelf>) -> Result<T> + Send + 'static) -> Response {
    on_a_thread(move || for_script(Audience::Master, work(&shelf))).await
}

/// A campaign's screen or, if it cannot be opened, the page that says why.
async fn table(shelf: Shared, Query(Chosen { id }): Query<Chosen>) -> Response {
    act(shelf, move |shelf| {
        let campaign = shelf.campaign(&id)?;
        Ok(Redirect::temporary(&campaign.opened.as_ref().map_or(campaign.page(), |opened| opened.host.screen())))
    })
    .await
}

async fn begin(shelf: Shared, Json(asked): Json<beginning::Asked>) -> Response {
    act(shelf, |shelf| shelf.begin(&Beginning::read(asked)?)).await
}

async fn take_in(shelf: Shared, body: Body) -> Response {
    let upload = receive(&shelf, body).await;
    act(shelf, |shelf| shelf.take_in(upload?.path()).map(Json)).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Check {
    seals: String,
    who: String,
}

async fn proof(shelf: Shared, Query(Check { seals, who }): Query<Check>, body: Body) -> Response {
    let upload = receive(&shelf, body).await;
    act(shelf, move |_| crate::web::shelf::prove(upload?.path(), &seals, &who).map(Json)).await
}

/// Writes an upload into a private folder of its own, since a ledger may be too large to hold in memory.
async fn receive(shelf: &Shelf, mut body: Body) -> Result<TempDir> {
    let private = &shelf.site.private_folder;
    let unwritable = |error| Error::io("write to", private, error);
    let folder = tempfile::tempdir_in(private).map_err(unwritable)?;
    let (mut file, mut received) = (std::fs::File::create(folder.path().join(UPLOAD)).map_err(unwritable)?, 0);
    while received + body.size_hint().lower() <= MOST_BYTES {
        let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await else { return Ok(folder) };
        let bytes = frame.map_err(|_| Error::usage("the upload did not arrive whole"))?.into_data().unwrap_or_default();
        file.write_all(&bytes).map_err(unwritable)?;
        received += bytes.len() as u64;
    }
    Err(Error::refused(TOO_LARGE))
}
