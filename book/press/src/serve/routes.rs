//! What each address answers.

use std::io::Read;

use serde::de::DeserializeOwned;
use serde_json::json;
use tiny_http::{Method, Request};

use super::Server;
use super::gate::ENTRANCE;
use super::reply::{Reply, SlowReply};
use super::runs::Run;

/// Ten times the code of the longest page.
const MOST_BYTES: usize = 100_000;

enum Answer<'a> {
    Now(Reply),
    After(Run<'a>),
}

impl Server {
    pub(super) fn answer(&self, mut request: Request) {
        let sent = match self.route(&mut request) {
            Ok(Answer::Now(reply)) | Err(reply) => reply.send(request),
            Ok(Answer::After(run)) => SlowReply::begin(request).and_then(|mut reply| {
                let result = run.complete(&self.builder, || reply.is_awaited());
                reply.finish(&result)
            }),
        };
        // The only failure is that of a browser that has gone.
        sent.ok();
    }

    fn route(&self, request: &mut Request) -> Result<Answer<'_>, Reply> {
        self.gate.admit(request)?;
        let path = request.url().split('?').next().unwrap_or_default().to_owned();
        Ok(Answer::Now(match (request.method(), &*path) {
            (Method::Post, "/-/run") => {
                return self.runs.accept(self.order(request)?).map(Answer::After);
            }
            (Method::Post, "/-/stop") => {
                self.runs.stop(&self.order::<String>(request)?);
                Reply::json(&json!(null))
            }
            (Method::Get, "/-/status") => self.status(self.gate.knows_secret(request)),
            (Method::Get, ENTRANCE) => self.file("/-/open.html"),
            (Method::Get | Method::Head, path) => self.file(path),
            (method, path) => Reply::refusal(405, format!("{path} does not take {method}.")),
        }))
    }

    /// The JSON body of a request that is allowed to run code.
    fn order<T: DeserializeOwned>(&self, request: &mut Request) -> Result<T, Reply> {
        self.gate.authorise(request)?;
        let unreadable = |error: String| Reply::refusal(400, format!("Bad request: {error}."));
        let mut body = Vec::new();
        let read = request.as_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut body);
        if read.map_err(|error| unreadable(error.to_string()))? > MOST_BYTES {
            let most = MOST_BYTES / 1000;
            return Err(Reply::refusal(413, format!("The page has over {most} kB of code.")));
        }
        serde_json::from_slice(&body).map_err(|error| unreadable(error.to_string()))
    }

    fn status(&self, knows_secret: bool) -> Reply {
        let state = self.builder.state();
        Reply::json(&json!({
            "version": state.site.version,
            "isBuilding": state.is_building,
            "mayRun": knows_secret,
            "faults": state.faults.filter(|_| knows_secret),
        }))
    }

    fn file(&self, path: &str) -> Reply {
        let site = self.builder.state().site;
        let found = site.file(path).map(|file| Reply::file(200, file));
        let page = || site.file("/404.html").map(|page| Reply::file(404, page));
        found.or_else(page).unwrap_or_else(|| Reply::refusal(404, "The book has no such page."))
    }
}
