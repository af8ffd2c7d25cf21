//! What every request must pass, and what every response carries.

use std::{net::Ipv4Addr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Site, host::Host, pages::failure, tokens};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) async fn guard(State(host): State<Arc<Host>>, request: Request, next: Next) -> Response {
    let mut response = match objection(&host.site, &request) {
        Some(reason) if request.method() == Method::GET => failure::page(StatusCode::FORBIDDEN, reason, None),
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the token.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(site: &Site, request: &Request) -> Option<&'static str> {
    let value = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let Some(host) = value(header::HOST).filter(|host| is_own(site, host)) else {
        return Some("This server answers only at the address that it printed.");
    };
    if value(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Some("Requests from other sites are refused.");
    }
    let mut segments = request.uri().path().split('/').skip(1);
    let (token, objection) = match segments.next() {
        Some("assets") => return None,
        Some("gm") => {
            (&site.tokens.master, "This link does not work any more. Use the new one that hpledger serve printed.")
        }
        _ => (&site.tokens.players, "This link does not work any more. Ask the game master for a new one."),
    };
    (!tokens::matches(token, segments.next().unwrap_or_default())).then_some(objection)
}

/// Only numbers and localhost: any other name could be pointed here by a hostile site.
fn is_own(site: &Site, host: &str) -> bool {
    let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
    port.parse() == Ok(site.port)
        && (name == "localhost" || name.parse().is_ok_and(|address: Ipv4Addr| site.lan || address.is_loopback()))
}
