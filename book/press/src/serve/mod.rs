//! `cargo book serve`: the site on loopback, rebuilt on save, with cells that run.

mod builder;
mod gate;
mod reply;
mod routes;
mod runs;
mod snapshot;
#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use builder::Builder;
use gate::Gate;
use runs::Runs;

#[derive(clap::Args)]
pub struct Options {
    /// The port, or 0 for any free one. A browser keeps your edits by port
    #[arg(long, default_value_t = 6283)]
    port: u16,
    /// Build one chapter only: its number, an appendix's letter, or a folder such as `preface`
    #[arg(long, value_name = "N")]
    chapter: Option<String>,
    /// How long a cell that you run may take to compile, and then to run
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    time_limit: u64,
}

struct Server {
    gate: Gate,
    builder: Builder,
    runs: Runs,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let server = Server::start(root, root, options)?;
    eprintln!("{:>12} until Ctrl-C. To read the book and run its cells, open:", "Serving");
    println!("{}", server.gate.entrance());
    loop {
        thread::park();
    }
}

impl Server {
    /// Builds the book at `root` on the library of `checkout`, then serves it in the background.
    fn start(root: &Path, checkout: &Path, options: &Options) -> Result<Arc<Self>> {
        let port = options.port;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
            format!("cannot listen on port {port}: end the server that does, or pass --port")
        })?;
        // Watching first, so that a save during the first build is not missed.
        let saves = builder::Saves::watch(root)?;
        let server = Arc::new(Self {
            gate: Gate::new(listener.local_addr()?)?,
            builder: Builder::start(root, checkout, options.chapter.clone())?,
            runs: Runs::new(Duration::from_secs(options.time_limit)),
        });
        let http = tiny_http::Server::from_listener(listener, None).map_err(|e| anyhow!(e))?;

        let (watching, answering) = (server.clone(), server.clone());
        thread::spawn(move || saves.for_each(|()| watching.builder.rebuild()));
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let server = answering.clone();
                thread::spawn(move || server.answer(request));
            }
        });
        Ok(server)
    }
}
