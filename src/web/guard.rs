//! What every request must pass, and what every response carries.

use std::{net::Ipv4Addr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Door, Served, host::Host, pages::failure, tokens};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Lets a request in with the campaign or the shelf that its token opens.
pub(super) async fn guard(State((door, served)): State<(Door, Served)>, mut request: Request, next: Next) -> Response {
    let mut response = match check_source(&door, &request).and_then(|()| admit(&door, &served, &mut request)) {
        Err(reason) if request.method() == Method::GET => failure::page(StatusCode::FORBIDDEN, reason, None),
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        Ok(()) => next.run(request).await,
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

fn check_source(door: &Door, request: &Request) -> Result<(), &'static str> {
    let value = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = value(header::HOST).unwrap_or_default();
    let own_origin = match *door {
        Door::Main { port, lan } if is_own(host, port, lan) => format!("http://{host}"),
        Door::Phones { port } if is_own(host, port, true) => format!("http://{host}"),
        // Proxies differ in which host they pass on, and nothing behind this door depends on it.
        Door::Public(ref url) => url.origin.clone(),
        _ => return Err("This server answers only at the address that it printed."),
    };
    match value(header::ORIGIN) {
        Some(origin) if origin != own_origin => Err("Requests from other sites are refused."),
        _ => Ok(()),
    }
}

/// Only numbers and localhost: any other name could be pointed here by a hostile site.
fn is_own(host: &str, own_port: u16, lan: bool) -> bool {
    let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
    port.parse() == Ok(own_port)
        && (name == "localhost" || name.parse().is_ok_and(|address: Ipv4Addr| lan || address.is_loopback()))
}

fn admit(door: &Door, served: &Served, request: &mut Request) -> Result<(), &'static str> {
    let mut segments = request.uri().path().split('/').skip(1);
    let (role, offered) = (segments.next().unwrap_or_default(), segments.next().unwrap_or_default());
    let hosts = match served {
        _ if role == "assets" => return Ok(()),
        _ if role != "players" && door.is_for_players() => return Err("Only the players' view is served here."),
        Served::Shelf(shelf) if role == "shelf" => {
            let is_admitted = tokens::matches(&shelf.token(), offered);
            request.extensions_mut().insert(Arc::clone(shelf));
            return is_admitted.then_some(()).ok_or("This link does not work any more. Start hpledger again.");
        }
        Served::Shelf(shelf) => shelf.hosts(door.is_for_players()),
        Served::One(host) => vec![Arc::clone(host)],
    };
    let is_master = role == "gm";
    let opens =
        |host: &Arc<Host>| tokens::matches(if is_master { &host.tokens.master } else { &host.tokens.players }, offered);
    let host = hosts.into_iter().find(opens).ok_or(match served {
        _ if !is_master => "This link does not work any more. Ask the game master for a new one.",
        Served::One(_) => "This link does not work any more. Use the new one that hpledger serve printed.",
        Served::Shelf(_) => "This link does not work any more. Open the campaign from the shelf.",
    })?;
    request.extensions_mut().insert(host);
    Ok(())
}
