//! `cargo book --solutions`: the book without the solutions of some chapters.

use anyhow::{Result, ensure};
use regex::Regex;

use crate::fault::{Fault, Faults};
use crate::outputs::Outputs;
use crate::page::{Block, Node, Page, cells_in, is_in};
use crate::runner::{Cell, Runner};

pub struct Handout(Vec<Cut>);

/// What one page has lost.
struct Cut {
    /// The cells that it had.
    cells: Vec<Cell>,
    solutions: Vec<Block>,
}

impl Handout {
    /// Takes the solutions out of all pages but those of the `chapters`, which may be `none`.
    pub fn cut(pages: &mut [Page], chapters: &[String]) -> Result<Self> {
        let chapters = if chapters == ["none"] { &[] } else { chapters };
        for name in chapters {
            ensure!(
                pages.iter().any(|page| is_in(name, &page.path)),
                "the book has no chapter `{name}`: --solutions takes numbers of chapters and \
                 letters of appendices, as in `1,2,A`, or else `none` alone"
            );
        }
        let closed =
            pages.iter_mut().filter(|it| !chapters.iter().any(|name| is_in(name, &it.path)));
        let cut =
            |page: &mut Page| Cut { cells: page.cells(), solutions: page.withhold_solutions() };
        Ok(Self(closed.map(cut).collect()))
    }

    /// Holds the cells left on `pages` against the whole book's, and drops the withheld checks.
    pub fn review(
        &self,
        runner: &Runner,
        pages: &[&Page],
        outputs: &mut Outputs,
        faults: &mut Faults,
    ) -> Result<()> {
        *faults = std::mem::take(faults).into_iter().map(|it| self.explained(it)).collect();
        for cut in &self.0 {
            faults.append(cut.changed_outputs(runner, outputs)?);
        }
        let nodes = self.0.iter().flat_map(|cut| &cut.solutions).flat_map(|it| &it.nodes);
        for node in nodes.flat_map(Node::walk) {
            if let Node::Check { id, .. } | Node::Block(Block { id, .. }) = node
                && !pages.iter().flat_map(|page| page.checks()).any(|(shown, _)| shown == id)
            {
                outputs.records.retain(|record| record.id != *id);
            }
        }
        Ok(())
    }

    /// Adds where a name that the compiler misses was defined, if that is in a solution.
    fn explained(&self, mut fault: Fault) -> Fault {
        let Some(name) = fault.message.split('`').nth(1).map(regex::escape) else { return fault };
        let definition = format!(r"(?m)^(let [^=]*|fn |struct |enum |const |use .*)\b{name}\b");
        let Ok(definition) = Regex::new(&definition) else { return fault };
        let solutions = self.0.iter().flat_map(|cut| &cut.solutions);
        let mut above =
            solutions.filter(|it| it.place.file == fault.place.file && it.place < fault.place);
        if let Some(Block { id, place, .. }) =
            above.rfind(|it| cells_in(&it.nodes).any(|cell| definition.is_match(&cell.code)))
        {
            fault.message += &format!(
                "\nThe handout leaves out `{id}`, at {place}. Define this name outside it."
            );
        }
        fault
    }
}

impl Cut {
    /// A fault at each cell that runs without the solutions, but shows something else. The text
    /// around it would then be wrong.
    fn changed_outputs(&self, runner: &Runner, outputs: &Outputs) -> Result<Faults> {
        let first_gone = self.solutions.iter().find_map(|it| cells_in(&it.nodes).next());
        let shown_now = |cell: &Cell| {
            let is_after_cut = first_gone.is_some_and(|first| first.place < cell.place);
            outputs.cells.get(&cell.place).filter(|_| is_after_cut)
        };
        if self.cells.iter().all(|cell| shown_now(cell).is_none()) {
            return Ok(Faults::default());
        }
        let whole = match runner.run(&self.cells)? {
            Ok(whole) => whole,
            Err(faults) => return Ok(faults),
        };
        let why = "without the solutions above it, this cell shows something else than in the \
                   whole book: a solution redefines or changes something that it uses, such as a \
                   generator";
        let pairs = self.cells.iter().zip(&whole);
        let changed =
            pairs.filter(|(cell, before)| shown_now(cell).is_some_and(|it| it != *before));
        Ok(changed.map(|(cell, _)| cell.place.fault(why)).collect())
    }
}
