//! The connection to an endpoint.

use std::fmt;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use super::RpcError;

/// Ten times the largest answer that the command asks for.
const MAX_ANSWER_BYTES: u64 = 32 << 20;

/// An HTTP or HTTPS URL. `Display` shows only its origin, since the rest is often an API key.
#[derive(Clone)]
pub struct Endpoint(Uri);

impl Endpoint {
    /// The whole URL.
    pub fn url(&self) -> String {
        let url = self.0.to_string();
        if self.0.path_and_query().is_some_and(|rest| rest == "/") {
            return url.trim_end_matches('/').to_owned();
        }
        url
    }

    /// Whether it is on this computer.
    pub fn is_local(&self) -> bool {
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl FromStr for Endpoint {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let text = text.trim();
        let url = match text.split_once("://") {
            None => format!("http://{text}"),
            Some((scheme, rest)) => match scheme.to_ascii_lowercase().as_str() {
                scheme @ ("http" | "https") => format!("{scheme}://{rest}"),
                _ => bail!("only http:// and https:// endpoints are supported"),
            },
        };
        let uri = url.parse::<Uri>().ok().filter(|uri| uri.host().is_some_and(|h| !h.is_empty()));
        uri.map(Self).context("expected a URL such as http://127.0.0.1:8547")
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, host) = (self.0.scheme_str(), self.0.host());
        write!(f, "{}://{}", scheme.unwrap_or_default(), host.unwrap_or_default())?;
        self.0.port().map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

/// Posts JSON to one endpoint, over connections that it keeps open.
pub struct Http {
    pub endpoint: Endpoint,
    agent: Agent,
}

impl Http {
    pub fn new(endpoint: Endpoint, timeout: Duration) -> Self {
        #[expect(deprecated, reason = "it lacks post-quantum key exchange; chain data is public")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .user_agent(concat!("dungeon-miners/", env!("CARGO_PKG_VERSION")));
        if endpoint.is_local() {
            config = config.proxy(None);
        }
        Self { endpoint, agent: config.build().new_agent() }
    }

    /// Makes one attempt, and returns the status and the body.
    pub fn post(&self, body: &[u8]) -> Result<(u16, Vec<u8>), RpcError> {
        let request = self.agent.post(&self.endpoint.0).content_type("application/json");
        let answer = request.send(body).and_then(|mut response| {
            let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?;
            Ok((response.status().as_u16(), body))
        });
        answer.map_err(|error| self.no_answer(describe(&error)))
    }

    pub fn no_answer(&self, cause: String) -> RpcError {
        let advice = if self.endpoint.is_local() {
            "Start a local chain with `dungeon-miners devnet`, or name another with --rpc-url"
        } else {
            "Check your connection, and the URL in --rpc-url or ETH_RPC_URL"
        };
        RpcError::NoAnswer { endpoint: self.endpoint.to_string(), cause, advice }
    }
}

fn describe(error: &ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "timed out".to_owned(),
        ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            "connection refused".to_owned()
        }
        ureq::Error::Io(error) => error.to_string(),
        ureq::Error::BadUri(_) => "bad URL".to_owned(),
        other => other.to_string(),
    }
}
