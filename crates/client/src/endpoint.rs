//! The URL of a node, a relay or a webhook.

mod web;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dungeon_miners_decisions::endpoint::keys;
use url::{Host, Url};

pub(crate) use self::web::{fetch, http_client};

/// An HTTP or WebSocket URL. It displays as its origin, since the rest is often an API key, and
/// without any subdomain that looks like one.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint(Arc<Url>);

/// Text that is not an [`Endpoint`]. It is not quoted, for the same reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidEndpoint {
    /// Its scheme is another, or it is the path of an IPC socket.
    #[error("only http://, https://, ws:// and wss:// endpoints are supported")]
    Scheme,
    /// It is no URL.
    #[error("expected a URL such as http://127.0.0.1:8547")]
    Malformed,
}

impl Endpoint {
    /// The whole URL.
    pub fn url(&self) -> &str {
        let url = self.0.as_str();
        if self.is_origin_only() { url.trim_end_matches('/') } else { url }
    }

    /// Whether it is on this computer.
    pub fn is_local(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// Whether it has no login, path or query, where a key could be.
    pub(crate) fn is_origin_only(&self) -> bool {
        self.0.as_str() == format!("{}/", self.origin())
    }

    /// Its scheme, host and port. Unlike what it displays, this is never for a message.
    pub(crate) fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    pub(crate) fn is_websocket(&self) -> bool {
        self.0.scheme().starts_with("ws")
    }
}

/// Where a dev chain serves.
impl Default for Endpoint {
    fn default() -> Self {
        "http://127.0.0.1:8547".parse().expect("it is a URL")
    }
}

/// A URL without a scheme is taken as HTTP, as `cast` takes it.
impl FromStr for Endpoint {
    type Err = InvalidEndpoint;

    fn from_str(text: &str) -> Result<Self, InvalidEndpoint> {
        let text = text.trim();
        if text.starts_with(['/', '.', '\\']) || (text.ends_with(".ipc") && !text.contains("://")) {
            return Err(InvalidEndpoint::Scheme);
        }
        let scheme = if text.contains("://") { "" } else { "http://" };
        let url = Url::parse(&format!("{scheme}{text}")).or(Err(InvalidEndpoint::Malformed))?;
        match url.scheme() {
            "http" | "https" | "ws" | "wss" => Ok(Self(Arc::new(url))),
            _ => Err(InvalidEndpoint::Scheme),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = keys::in_host(self.0.domain().unwrap_or_default());
        f.write_str(&keys.fold(self.origin(), |origin, key| origin.replace(key, "<hidden>")))
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
