//! When there is no page to give.

use axum::{
    http::{StatusCode, Uri},
    response::{Html, IntoResponse, Response},
};
use maud::html;

use super::{document, refusal};
use crate::{
    error::{Error, ErrorKind},
    views::Audience,
};

/// `asked` is given only once its token has passed, and then there is a way back.
pub fn page(status: StatusCode, words: &str, asked: Option<&Uri>) -> Response {
    let home = asked.map(|uri| "../".repeat(uri.path().matches('/').count().saturating_sub(3)) + ".");
    let body = html! {
        body.plain {
            header { h1 { "This page cannot be shown" } }
            main.reading {
                p.card #failure role="alert" { (words) }
                @if let Some(home) = home { p { a.button href=(home) { "Go to the first page" } } }
            }
        }
    };
    (status, Html(document("hpledger", None, &body).0)).into_response()
}

pub fn status(error: &Error) -> StatusCode {
    match error.kind() {
        ErrorKind::Usage => StatusCode::BAD_REQUEST,
        ErrorKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Unconfirmed => StatusCode::CONFLICT,
        ErrorKind::File | ErrorKind::Damaged => StatusCode::SERVICE_UNAVAILABLE,
    }
}

pub fn words(audience: Audience, error: Error) -> String {
    refusal::words(&fit_for(audience, error))
}

/// What is wrong with the file names its path, and may quote an entry.
pub fn fit_for(audience: Audience, error: Error) -> Error {
    match error.kind() {
        ErrorKind::File | ErrorKind::Damaged if audience != Audience::Master => {
            Error::file("the campaign cannot be read just now").try_this("tell the game master")
        }
        _ => error,
    }
}
