//! Responses, all with the same protective headers.

use std::io::{self, Write};

use serde_json::Value;
use tiny_http::{Header, Request, Response};

const HEADERS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'self' data: blob: 'unsafe-inline' 'wasm-unsafe-eval'; object-src 'none'; \
         base-uri 'self'; form-action 'self'; frame-ancestors 'self'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-cache"),
];

pub(super) struct Reply {
    status: u16,
    header: (&'static str, String),
    body: Vec<u8>,
}

impl Reply {
    pub fn file(status: u16, (media, body): (String, Vec<u8>)) -> Self {
        Self { status, header: ("Content-Type", media), body }
    }

    pub fn json(value: &Value) -> Self {
        Self::file(200, ("application/json".into(), value.to_string().into()))
    }

    /// A sentence for the reader.
    pub fn refusal(status: u16, why: impl Into<String>) -> Self {
        Self::file(status, ("text/plain; charset=utf-8".into(), why.into().into()))
    }

    pub fn redirect(to: &str) -> Self {
        Self { status: 302, header: ("Location", to.into()), body: Vec::new() }
    }

    pub fn send(self, request: Request) -> io::Result<()> {
        let mut response = Response::from_data(self.body).with_status_code(self.status);
        let headers = HEADERS.into_iter().chain([(self.header.0, &*self.header.1)]);
        for header in headers.flat_map(|(name, value)| Header::from_bytes(name, value)) {
            response.add_header(header);
        }
        request.respond(response)
    }
}

/// A JSON reply that takes time. Only by writing to it can one tell that its tab was closed.
pub(super) struct SlowReply(Box<dyn Write + Send>);

impl SlowReply {
    pub fn begin(request: Request) -> io::Result<Self> {
        let mut stream = request.into_writer();
        let own = [("Content-Type", "application/json"), ("Transfer-Encoding", "chunked")];
        let headers =
            HEADERS.iter().chain(&own).map(|(name, value)| format!("{name}: {value}\r\n"));
        write!(stream, "HTTP/1.1 200 OK\r\n{}\r\n", headers.collect::<String>())?;
        stream.flush()?;
        Ok(Self(stream))
    }

    pub fn is_awaited(&mut self) -> bool {
        self.write(" ").is_ok()
    }

    pub fn finish(mut self, value: &Value) -> io::Result<()> {
        self.write(&value.to_string())?;
        self.write("")
    }

    fn write(&mut self, chunk: &str) -> io::Result<()> {
        write!(self.0, "{:x}\r\n{chunk}\r\n", chunk.len())?;
        self.0.flush()
    }
}
