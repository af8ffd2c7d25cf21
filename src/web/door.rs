//! The ports that the server listens on, and whom each is for.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, TcpListener},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use axum::{Router, http::Uri};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpStream, sync::Semaphore, task::AbortHandle, time};

use super::{Served, routes};
use crate::{
    english::quoted,
    error::{Error, Result},
};

/// Of the players. macOS lets a process have only 256 files open, and the game master needs some.
const MOST_CONNECTIONS: usize = 128;
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const LONGEST_CONNECTION: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub enum Door {
    /// Every page. With `lan`, at any of this computer's addresses.
    Main { port: u16, lan: bool },
    /// The players' view of the one campaign on a shelf that lets phones in.
    Phones { port: u16 },
    /// The players' view, for a tunnel or a reverse proxy.
    Public(PublicUrl),
}

impl Door {
    pub(super) fn is_for_players(&self) -> bool {
        !matches!(self, Self::Main { .. })
    }

    /// Takes connections until the handle is aborted.
    pub(super) fn open(self, listener: TcpListener, served: Served) -> io::Result<AbortHandle> {
        listener.set_nonblocking(true)?;
        let (listener, is_bounded) = (tokio::net::TcpListener::from_std(listener)?, self.is_for_players());
        let room = Arc::new(Semaphore::new(if is_bounded { MOST_CONNECTIONS } else { Semaphore::MAX_PERMITS }));
        let router = routes::router(self, served);
        let accepting = tokio::spawn(async move {
            while let Ok(place) = Arc::clone(&room).acquire_owned().await {
                let Ok((stream, _)) = listener.accept().await else {
                    // Too many files are open, most likely, and that passes.
                    time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                let connection = converse(stream, router.clone(), is_bounded);
                tokio::spawn(async move { (connection.await, place) });
            }
        });
        Ok(accepting.abort_handle())
    }
}

/// A connection that fails is its own client's trouble.
async fn converse(stream: TcpStream, router: Router, is_bounded: bool) {
    let _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(is_bounded.then_some(LONGEST_SILENCE))
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    let _ = time::timeout(if is_bounded { LONGEST_CONNECTION } else { Duration::MAX }, connection).await;
}

/// Where a proxy publishes the players' door.
#[derive(Debug, Clone)]
pub struct PublicUrl {
    /// As a browser states it: `https://table.example`.
    pub origin: String,
    /// Empty, or what the proxy takes off the front of each address.
    pub path: String,
}

impl FromStr for PublicUrl {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let read = || {
            let url: Uri = typed.trim().parse().ok().filter(|_| !typed.contains(['?', '#', '@']))?;
            let (scheme, authority) = (url.scheme_str()?.to_lowercase(), url.authority()?.as_str().to_lowercase());
            let usual_port = [("http", ":80"), ("https", ":443")].into_iter().find(|(own, _)| *own == scheme)?.1;
            let origin = format!("{scheme}://{}", authority.trim_end_matches(usual_port));
            Some(Self { origin, path: url.path().trim_end_matches('/').into() })
        };
        read().ok_or_else(|| {
            Error::usage(format!("{} is not the address of a site", quoted(typed)))
                .try_this("write it like https://table.example.org")
        })
    }
}

/// A home network's address is likelier to be the wanted one than a container's or a tunnel's.
pub fn lan_address() -> Option<Ipv4Addr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() => Some(address),
        _ => None,
    });
    addresses.min_by_key(|address| (!address.octets().starts_with(&[192, 168]), address.is_link_local()))
}
