//! A real server on a small book, and the requests that a browser would make.

mod book;
mod cells;
mod guards;
mod saves;

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Options, Server};

const PAGE: &str = "book/src/chapter-1/index.md";

struct Served {
    root: TempDir,
    _server: Arc<Server>,
    host: String,
    secret: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Served {
    fn new() -> Self {
        Self::with_time_limit(300)
    }

    fn with_time_limit(time_limit: u64) -> Self {
        let (root, checkout) = (TempDir::new().unwrap(), crate::checkout().unwrap());
        let theme = WalkDir::new(checkout.join("book/theme")).into_iter().flatten();
        let theme = theme.map(|entry| entry.into_path()).filter(|path| path.is_file());
        for file in theme.chain([checkout.join("book/book.toml")]) {
            let name = file.strip_prefix(checkout).unwrap().to_str().unwrap();
            write(&root, name, fs::read(&file).unwrap());
        }
        write(&root, "book/src/SUMMARY.md", "- [1](chapter-1/index.md)");
        write(&root, PAGE, "First words.");
        for folder in ["notebooks", "src", "data"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        let options = Options { port: 0, chapter: Some("1".into()), time_limit };
        let server = Server::start(root.path(), checkout, &options).unwrap();
        let entrance = server.gate.entrance();
        let (host, secret) = entrance["http://".len()..].split_once("/open#").unwrap();
        Self { root, _server: server, host: host.into(), secret: secret.into() }
    }

    /// Sends what the page would, but for the `changes` of headers. An empty value omits one.
    fn send(&self, line: &str, changes: &[(&str, &str)], body: &str) -> TcpStream {
        let (origin, length) = (format!("http://{}", self.host), body.len().to_string());
        let mut request = format!("{line} HTTP/1.1\r\nConnection: close\r\n");
        for (name, usual) in [
            ("Host", &self.host),
            ("Origin", &origin),
            ("Mathia-Secret", &self.secret),
            ("Content-Length", &length),
        ] {
            let value = changes.iter().find(|change| change.0 == name).map_or(&**usual, |c| c.1);
            if !value.is_empty() {
                request += &format!("{name}: {value}\r\n");
            }
        }
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{request}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str) -> Response {
        Response::read(self.send(&format!("GET {path}"), &[("Mathia-Secret", "")], ""))
    }

    fn status(&self) -> Value {
        Response::read(self.send("GET /-/status", &[], "")).json()
    }

    /// Runs the last of `cells`, after a cell that holds the prelude.
    fn run(&self, cells: &[&str]) -> Value {
        Response::read(self.send("POST /-/run", &[], &order(cells).to_string())).json()
    }
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        // No content here has a carriage return, so lengths and chunks take turns.
        let chunks = || body.split("\r\n").skip(1).step_by(2).collect();
        let body = if head.contains("chunked") { chunks() } else { body.to_owned() };
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body }
    }

    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

fn order(cells: &[&str]) -> Value {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let cells = [&[crate::runner::Cell::PRELUDE], cells].concat();
    let (code, earlier) = cells.split_last().unwrap();
    let id = RUNS.fetch_add(1, Ordering::Relaxed).to_string();
    json!({ "id": id, "earlier": earlier, "code": code })
}

fn write(root: &TempDir, file: &str, content: impl AsRef<[u8]>) {
    let path = root.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

#[track_caller]
fn assert_has(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{part:?} is not in {text}");
}

/// The deadline only keeps a failing test from hanging.
#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let clock = Instant::now();
    while !is_done() {
        assert!(clock.elapsed() < Duration::from_secs(300), "this never came about");
        thread::sleep(Duration::from_millis(20));
    }
}
