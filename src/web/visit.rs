//! One request for a page: what its address asks for, and the addresses that lead on from it.

use axum::{extract::Query, http::Uri};
use serde::{Deserialize, de::DeserializeOwned};

use super::{claims::Claimant, host::Host};
use crate::{
    error::{Error, Result},
    ledger::{At, Ledger, Point, Viewpoint},
    views,
    views::{Audience, Status},
};

pub(super) struct Visit<'a> {
    pub host: &'a Host,
    pub ledger: &'a Ledger,
    pub moment: Moment,
    pub viewpoint: Viewpoint,
    /// Taken before anything else is read, so that a page never passes for newer than it is.
    pub pulse: String,
    /// Absent until this browser has made a claim.
    pub claimant: Option<Claimant>,
    uri: &'a Uri,
}

/// A point in time, and which of the two timelines.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moment {
    pub point: Point,
    pub as_recorded: bool,
}

/// The creature, entry or session that a page is about.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Subject {
    pub id: u32,
    pub all: bool,
}

impl<'a> Visit<'a> {
    pub fn new(host: &'a Host, ledger: &'a Ledger, uri: &'a Uri, audience: Audience) -> Result<Self> {
        let pulse = pulse(host, ledger)?;
        // The players see the present, and nothing else.
        let moment = if audience == Audience::Master { Moment::in_address(uri)? } else { Moment::default() };
        Ok(Self { host, ledger, moment, viewpoint: ledger.resolve(moment.at())?, pulse, claimant: None, uri })
    }

    pub fn asked<T: DeserializeOwned>(&self) -> Result<T> {
        asked(self.uri)
    }

    pub fn status(&self) -> Result<Status> {
        views::status(self.ledger, self.viewpoint, &[])
    }

    /// This same page at another moment.
    pub fn at(&self, moment: Moment) -> String {
        let is_kept = |pair: &&str| !matches!(pair.split('=').next(), Some("" | "at" | "as_recorded" | "page"));
        let kept: Vec<_> = self.uri.query().unwrap_or_default().split('&').filter(is_kept).collect();
        let page = self.uri.path().rsplit('/').next().filter(|page| !page.is_empty()).unwrap_or(".");
        moment.link(if kept.is_empty() { page.to_owned() } else { format!("{page}?{}", kept.join("&")) })
    }
}

impl Moment {
    pub fn in_address(uri: &Uri) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Asked {
            at: String,
            as_recorded: bool,
        }
        let Asked { at, as_recorded } = asked(uri)?;
        Ok(Self { point: if at.is_empty() { Point::Now } else { at.parse()? }, as_recorded })
    }

    pub fn at(self) -> At {
        At::new(self.point, self.as_recorded)
    }

    pub fn is_past(self) -> bool {
        self.point != Point::Now
    }

    /// Another point on the same timeline.
    pub fn with(self, point: Point) -> Self {
        Self { point, ..self }
    }

    /// `address`, at this moment.
    pub fn link(self, address: impl Into<String>) -> String {
        let pairs =
            [self.is_past().then(|| format!("at={}", self.point)), self.as_recorded.then(|| "as_recorded=true".into())];
        pairs.into_iter().flatten().fold(address.into(), |address, pair| {
            format!("{address}{}{pair}", if address.contains('?') { '&' } else { '?' })
        })
    }
}

pub(super) fn asked<T: DeserializeOwned>(uri: &Uri) -> Result<T> {
    Query::try_from_uri(uri).map(|Query(asked)| asked).map_err(|_| Error::usage("this address cannot be read"))
}

/// Changes whenever a page would.
pub(super) fn pulse(host: &Host, ledger: &Ledger) -> Result<String> {
    Ok(format!("{} {}", ledger.seal(ledger.head()?)?, host.claims(ledger)?.revision()))
}
