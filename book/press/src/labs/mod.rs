//! Figures with sliders. A lab's cell draws the static figure, and its function, compiled to
//! WebAssembly, draws the others.

mod controls;
mod engine;
mod lab;
mod slider;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::fault::Faults;
use crate::page::{Kind, Node, Page};
use crate::runner::{Cell, Runner};
use lab::Lab;

const ENGINE: &str = "labs/engine.js";

pub struct Labs {
    labs: Vec<Lab>,
    has_sliders: bool,
}

/// What the labs load, as JSON, by its path in the site.
#[derive(Default)]
pub struct Payloads(Vec<(String, String)>);

impl Labs {
    pub fn gather(pages: &[&Page], faults: &mut Faults) -> Result<Self> {
        let mut labs = Vec::new();
        for node in pages.iter().flat_map(|page| page.walk()) {
            if let Node::Block(block) = node
                && block.kind == Kind::Lab
            {
                labs.extend(Lab::of(block).map_err(|fault| faults.push(fault)));
            }
        }
        let has_sliders = !labs.is_empty() && engine::has_target()?;
        Ok(Self { labs, has_sliders })
    }

    /// The HTML under the figure of a lab, on a page from which `top` leads to the top of the site.
    pub fn controls(&self, id: &str, top: &str) -> String {
        match self.labs.iter().find(|lab| lab.id == id) {
            Some(lab) if self.has_sliders => controls::form(lab, top),
            _ => controls::WITHOUT_WEBASSEMBLY.to_owned(),
        }
    }

    pub fn build(&self, root: &Path, runner: &Runner) -> Result<Payloads> {
        if !self.has_sliders {
            if !self.labs.is_empty() {
                let advice = "the sliders: `rustup target add wasm32-unknown-unknown` brings them";
                eprintln!("{:>12} {advice}", "Skipping");
            }
            return Ok(Payloads::default());
        }
        let mut files = vec![(ENGINE.to_owned(), engine::build(root, &self.labs)?)];
        for lab in &self.labs {
            if let Some(expression) = lab.data() {
                files.push((data_file(lab), matrix(lab, expression, runner)?));
            }
        }
        Ok(Payloads(files))
    }
}

impl Payloads {
    pub fn write(&self, site: &Path) -> Result<()> {
        for (file, json) in &self.0 {
            fs::create_dir_all(site.join(file).parent().context("a lab's file has no folder")?)?;
            fs::write(site.join(file), crate::payload::script(json))?;
        }
        Ok(())
    }
}

fn data_file(lab: &Lab) -> String {
    format!("labs/{}.js", lab.id)
}

fn matrix(lab: &Lab, expression: &str, runner: &Runner) -> Result<String> {
    let print = r#"print!("{{\"rows\":{},\"entries\":[{}]}}", m.nrows(), entries.join(","))"#;
    let code = format!(
        "{} {}\n{{ let m: &DMatrix<f64> = {expression}; \
         let entries: Vec<String> = m.iter().map(f64::to_string).collect(); {print}; }}",
        Cell::PRELUDE,
        lab.items
    );
    let outputs = runner.run(&[Cell { code, place: lab.place.clone() }])??;
    Ok(outputs.into_iter().map(|output| output.stdout).collect())
}
