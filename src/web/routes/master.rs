//! The game master's addresses.

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, Query},
    http::{Uri, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use clap::ValueEnum;
use maud::Markup;
use serde::Deserialize;

use super::{DemoOf, Route, Routes, Shared, blocking, for_program, for_script};
use crate::{
    error::{Error, Result},
    export::{Export, Format},
    views::Audience,
    web::{
        beginning::{self, Beginning},
        forms,
        host::Host,
        line,
        order::Order,
        pages::{failure, history, menu, prepare, recap, table},
        upload,
        visit::{Moment, Visit},
    },
};

pub(super) fn routes() -> Routes {
    let routes = [
        ("", page(table::page)),
        ("table", page(table::page)),
        ("history", page(history::entries::page)),
        ("timeline", page(history::entries::page)),
        ("sessions", page(history::sessions::page)),
        ("disputes", page(history::disputes::page)),
        ("audit", page(history::audit::page)),
        ("entry", page(history::entry::page)),
        ("why", page(history::why::page)),
        ("prepare", page(prepare::page)),
        // Parts, for the panel beside the page.
        ("form", page(forms::form)),
        ("more", page(menu::more)),
        ("menu", page(menu::of_creature)),
        ("upload", page(forms::upload)),
        ("hit-dice", page(forms::hit_dice)),
        ("recap", page(recap::keepsake)),
        ("export/{name}", get(export)),
        ("backup", get(backup)),
        ("command", post(command)),
        ("preview", post(preview)),
        ("order", post(order)),
        ("roster", post(roster).layer(DefaultBodyLimit::max(upload::MOST_BYTES))),
        ("claims/{number}/drop", post(drop_claim)),
        ("begin", post(begin)),
        ("demo", post(demo)),
        ("demo/leave", post(|host| act(host, Host::leave_demo))),
    ];
    routes.into_iter().fold(Router::new(), |all, (name, route)| all.route(&format!("/gm/{{token}}/{name}"), route))
}

fn page(render: fn(&Visit) -> Result<Markup>) -> Route {
    super::page(Audience::Master, move |visit| render(visit).map(Some))
}

async fn act<T: IntoResponse>(host: Shared, work: impl FnOnce(&Host) -> Result<T> + Send + 'static) -> Response {
    blocking(host, |host| for_script(Audience::Master, work(host))).await
}

async fn command(host: Shared, Json(order): Json<Order>) -> Response {
    blocking(host, move |host| for_program(host.open().and_then(|mut ledger| order.answer(&mut ledger)).map(Json)))
        .await
}

async fn preview(host: Shared, Json(typed): Json<line::Typed>) -> Response {
    act(host, move |host| Ok(Json(line::preview(&mut host.open()?, &typed)))).await
}

async fn order(host: Shared, Json(order): Json<line::Entered>) -> Response {
    act(host, move |host| Ok(Json(line::obey(host, &mut host.open()?, &order)))).await
}

async fn roster(host: Shared, Query(asked): Query<upload::Asked>, bytes: Bytes) -> Response {
    act(host, move |host| Ok(Json(upload::receive(&mut host.open()?, &asked, &bytes)))).await
}

async fn drop_claim(host: Shared, Path((_, number)): Path<(String, u32)>) -> Response {
    act(host, move |host| host.change_claims(&host.open()?, |claims| claims.drop_one(number))).await
}

/// The answer is the address to go on to.
async fn begin(host: Shared, Json(asked): Json<beginning::Asked>) -> Response {
    act(host, |host| host.begin(&Beginning::read(asked)?).map(|()| "prepare")).await
}

async fn demo(host: Shared, Query(DemoOf { rules }): Query<DemoOf>) -> Response {
    act(host, move |host| host.show_demo(rules).map(|()| ".")).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extent {
    /// Where the name's extension does not say enough.
    format: Option<String>,
    session: Option<u32>,
    players: bool,
}

/// `name` only says the format, and what the browser should call the download.
async fn export(
    host: Shared,
    Path((_, name)): Path<(String, String)>,
    Query(extent): Query<Extent>,
    uri: Uri,
) -> Response {
    let write = move |host: &Host| {
        let Extent { format, session, players } = extent;
        let format = match format {
            Some(format) => Format::from_str(&format, true).map_err(Error::usage)?,
            None => Format::of_path(name.as_ref())?,
        };
        let (export, mut bytes) = (Export { format, at: Moment::in_address(&uri)?.at(), session, players }, Vec::new());
        export.write(&host.open()?, &mut bytes)?;
        // The players' copy says so in its name, whatever it was asked for as.
        let named = if players { format!("; filename=\"{}\"", export.file_name()) } else { String::new() };
        Ok(([(header::CONTENT_DISPOSITION, format!("attachment{named}"))], bytes))
    };
    blocking(host, move |host| for_program(write(host))).await
}

/// A copy that has been verified, as `backup` makes it.
async fn backup(host: Shared, uri: Uri) -> Response {
    let copy = |host: &Host| {
        let (ledger, private) = (host.open()?, &host.site.private_folder);
        let folder = tempfile::tempdir_in(private).map_err(|error| Error::io("write to", private, error))?;
        let (path, entries) = (folder.path().join("backup.hpl"), ledger.head()?.0);
        ledger.backup(&path)?;
        let bytes = std::fs::read(&path).map_err(|error| Error::io("read", &path, error))?;
        Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"campaign-{entries}.hpl\""))], bytes))
    };
    blocking(host, move |host| {
        let failed =
            |error| failure::page(failure::status(&error), &failure::words(Audience::Master, error), Some(&uri));
        copy(host).map_err(failed).into_response()
    })
    .await
}
