//! Who may read the site, and who may run code.

use std::net::SocketAddr;

use anyhow::{Result, anyhow};
use tiny_http::Request;

use super::reply::Reply;
use crate::fingerprint::fingerprint;

pub(super) const ENTRANCE: &str = "/open";

pub(super) struct Gate {
    /// As a browser writes it in `Host`.
    host: String,
    /// A page keeps it in `localStorage`. A cookie would also go to other ports of this machine.
    secret: String,
}

impl Gate {
    pub fn new(address: SocketAddr) -> Result<Self> {
        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(|error| anyhow!("drawing a secret: {error}"))?;
        let host = address.to_string().trim_suffix(":80").to_owned();
        Ok(Self { host, secret: fingerprint([random]) })
    }

    /// The address that hands the secret to a browser. No request ever carries a fragment.
    pub fn entrance(&self) -> String {
        format!("{}{ENTRANCE}#{}", self.origin(), self.secret)
    }

    /// Turns away the requests of other sites, even of one whose name has been pointed here.
    pub fn admit(&self, request: &Request) -> Result<(), Reply> {
        let (host, origin) = (header(request, "Host"), self.origin());
        if host == Some(&self.host.replace("127.0.0.1", "localhost")) {
            // Under a second name, a browser would keep a second set of edits.
            return Err(Reply::redirect(&format!(
                "{origin}/{}",
                request.url().trim_start_matches('/')
            )));
        }
        if host != Some(&self.host) || header(request, "Origin").is_some_and(|o| o != origin) {
            return Err(Reply::refusal(403, format!("This server answers only {origin}.")));
        }
        Ok(())
    }

    /// For an admitted request that runs or stops code.
    pub fn authorise(&self, request: &Request) -> Result<(), Reply> {
        if header(request, "Origin").is_some() && self.knows_secret(request) {
            return Ok(());
        }
        Err(Reply::refusal(403, "To run cells, open the address that `cargo book serve` printed."))
    }

    pub fn knows_secret(&self, request: &Request) -> bool {
        // The time taken to compare hashes tells nothing of the secret.
        header(request, "Mathia-Secret").map(|given| fingerprint([given]))
            == Some(fingerprint([&self.secret]))
    }

    fn origin(&self) -> String {
        format!("http://{}", self.host)
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|h| h.value.as_str())
}
