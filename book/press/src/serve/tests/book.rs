//! Every cell of the real book, run as a reader would.

use mdbook_driver::MDBook;

use super::*;
use crate::fault::Faults;
use crate::page::Page;
use crate::runner::Runner;
use crate::site::{output_html, path_of};

/// With `--nocapture`, this also prints how long readers wait. No run of theirs is cached.
#[test]
#[ignore = "compiles each cell of the book on its own, which takes minutes"]
fn every_cell_gives_the_output_in_the_book() {
    let root = crate::checkout().unwrap();
    let (served, runner) = (Served::new(), Runner::new(root).unwrap());
    let (mut waits, mut wrong) = (Vec::new(), Vec::new());
    for chapter in MDBook::load(root.join("book")).unwrap().book.chapters() {
        let path = path_of(chapter).unwrap_or_default();
        let cells = Page::parse(root, &path, &chapter.content, &mut Faults::default()).cells();
        let codes: Vec<_> = cells.iter().map(|cell| &*cell.code).collect();
        for (i, output) in runner.run(&cells).unwrap().unwrap().iter().enumerate() {
            let clock = Instant::now();
            let result = served.run(&codes[..=i]);
            waits.push(clock.elapsed());
            println!("{:.2?} {} after {}", clock.elapsed(), cells[i].place, result["used"]);
            if result["html"] != output_html(output) || result["problems"] != json!([]) {
                println!("  differs from the book: {}", result["problems"]);
                wrong.push(cells[i].place.to_string());
            }
        }
    }
    waits.sort();
    let [median, ninth_decile, worst] = [50, 90, 100].map(|p| waits[(waits.len() - 1) * p / 100]);
    println!(
        "{} cells: median {median:.2?}, 90% {ninth_decile:.2?}, worst {worst:.2?}",
        waits.len()
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
}
