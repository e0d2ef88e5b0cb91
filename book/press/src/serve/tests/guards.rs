//! Each guard, against a server of the test's own.

use std::fs::File;

use super::*;

/// A cell whose child holds a lock on a file for as long as it lives.
struct Runaway(tempfile::NamedTempFile);

impl Runaway {
    fn new() -> Self {
        Self(tempfile::NamedTempFile::new().unwrap())
    }

    fn order(&self) -> Value {
        order(&[&format!(
            "println!(\"begun\");
            let file = std::fs::File::open({0:?})?;
            file.lock()?;
            std::process::Command::new(\"sleep\").arg(\"600\").stdin(file).spawn()?;
            std::fs::write({0:?}, \"going\")?;
            loop {{ std::thread::park() }};",
            self.0.path()
        )])
    }

    fn is_alive(&self) -> bool {
        File::open(self.0.path()).unwrap().try_lock().is_err()
    }

    fn start(&self, served: &Served, order: &Value) -> TcpStream {
        let stream = served.send("POST /-/run", &[], &order.to_string());
        wait_until(|| fs::read(self.0.path()).unwrap() == b"going");
        assert!(self.is_alive());
        stream
    }
}

#[test]
fn code_runs_only_for_our_page_with_the_secret() {
    let (served, other) = (Served::new(), Served::new());
    assert!(served.host.starts_with("127.0.0.1:"));
    let proof = served.root.path().join("ran");
    let body = order(&[&format!("std::fs::write({proof:?}, \"\")?")]).to_string();
    let post = |path: &str, changes: &[(&str, &str)]| {
        Response::read(served.send(&format!("POST {path}"), changes, &body)).status
    };
    for change in [
        ("Mathia-Secret", ""),
        ("Mathia-Secret", &other.secret),
        ("Mathia-Secret", &served.secret[1..]),
        ("Origin", ""),
        ("Origin", "null"),
        ("Origin", &format!("http://{}", other.host)),
        ("Host", ""),
        ("Host", &served.host.replace("127.0.0.1", "elsewhere.test")),
    ] {
        assert_eq!([post("/-/run", &[change]), post("/-/stop", &[change])], [403; 2], "{change:?}");
    }
    assert_eq!(Response::read(served.send("GET /-/run", &[], &body)).status, 404);
    assert_eq!(Response::read(served.send("OPTIONS /-/run", &[], "")).status, 405);
    assert!(!proof.exists());
    assert_eq!(post("/-/run", &[]), 200);
    assert!(proof.exists());
}

#[test]
fn no_page_tells_the_secret_or_serves_another_site() {
    let served = Served::new();
    for path in ["/", "/open", "/-/status", "/-/live.js", "/chapter-1/", "/chapter%2D1/?a=b"] {
        let Response { status, head, body } = served.get(path);
        assert_eq!(status, 200, "{path}");
        assert!(!head.contains(&served.secret) && !body.contains(&served.secret));
        assert!(head.contains("frame-ancestors 'self'") && !head.contains("Access-Control"));
    }
    assert_eq!(served.get("/-/status").json()["mayRun"], false);
    let get = |change| Response::read(served.send("GET /chapter-1/", &[change], ""));
    assert_eq!(get(("Host", "elsewhere.test")).status, 403);
    assert_eq!(get(("Origin", "http://elsewhere.test")).status, 403);
    let alias = served.host.replace("127.0.0.1", "localhost");
    let location = format!("Location: http://{}/chapter-1/", served.host);
    assert!(get(("Host", &alias)).head.contains(&location));
}

#[test]
fn no_path_leaves_the_site() {
    let served = Served::new();
    let absolute = served.root.path().join("book/book.toml").display().to_string();
    for path in ["/../../book/book.toml", "/%2e%2e/%2e%2e/book/book.toml", "/-/../../book.toml"] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    assert_eq!([&absolute, &format!("/{absolute}")].map(|path| served.get(path).status), [404; 2]);
}

#[test]
fn a_bad_request_is_refused() {
    let served = Served::new();
    let post = |body: &str| Response::read(served.send("POST /-/run", &[], body)).status;
    assert_eq!(post(&order(&[&" ".repeat(100_000)]).to_string()), 413);
    assert_eq!(post("{\"code\": 1}"), 400);
}

#[test]
fn stop_ends_a_program_with_its_children() {
    let (served, runaway) = (Served::new(), Runaway::new());
    let order = runaway.order();
    let stream = runaway.start(&served, &order);
    Response::read(served.send("POST /-/stop", &[], &order["id"].to_string())).json();
    let result = Response::read(stream).json();
    assert_eq!(result["problems"][0]["message"], "the cell was stopped");
    assert_has(&result["html"], "begun");
    wait_until(|| !runaway.is_alive());
}

#[test]
fn closed_tabs_end_their_programs_and_free_their_places() {
    let (served, runaways) = (Served::new(), [(); 4].map(|()| Runaway::new()));
    let tabs = runaways.each_ref().map(|runaway| runaway.start(&served, &runaway.order()));
    let fifth = || Response::read(served.send("POST /-/run", &[], &order(&["1"]).to_string()));
    assert_eq!(fifth().status, 429);
    drop(tabs);
    wait_until(|| !runaways.iter().any(Runaway::is_alive));
    wait_until(|| fifth().status == 200);
}

/// The program's own time limit is tested with the book's cells, and is the same code.
#[test]
fn the_compiler_has_a_time_limit() {
    let endless = "#[allow(long_running_const_eval)] const N: u8 = loop {}; N";
    let result = Served::with_time_limit(1).run(&[endless]);
    let message = "the compiler was stopped at the time limit of 1 s";
    assert_eq!(result["problems"][0]["message"], message);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_limited() {
    let served = Served::new();
    let result = served.run(&["std::hint::black_box(vec![0_u8; 5_000_000_000]).len()"]);
    assert_eq!(result["problems"][0]["message"], "the cell needed more than 4 GB of memory");
    let result = served.run(&["static BIG: [u8; 5_000_000_000] = [0; 5_000_000_000]; BIG[0]"]);
    assert_has(&result["problems"][0]["message"], "memory");
}

#[test]
fn output_is_limited() {
    let result = Served::new().run(&["loop { println!(\"{}\", \"é\".repeat(999)) };"]);
    assert_eq!(result["problems"][0]["message"], "the cell printed more than 32 MB");
    assert_has(&result["html"], "more bytes");
    assert!(result["html"].to_string().len() < 60_000);
}
