//! Revision sheets.

use super::*;

const SHEET: &str = "book/src/chapter-1/revision.md";
const TEXT: &str = "# 1.2 Tails\n\nSome chatter. A **proxy** of $X$ is\n\n$$p$$\n\nwhen finite.\n\n\
    More chatter.\n\nLet there be coins. Assume that\n\n$$h \\tag{1.1}$$\n\n$$u \\tag{1.2}$$\n\n\
    ::: lemma-1.3 Hoeffding\nUnder (1.1) and (2.1),\n\n$$b \\tag{1.3}$$\n\n\
    ::: lemma-1.3-proof\nBy magic.\n:::\n:::\n\
    ::: alg-sort Sorting\nSwap, by (1.3).\n\nThe function `sort` does it.\n:::\n\
    ::: alg-plot Plotting\nDraw.\n:::\n\
    ::: claim-small\nTake a step. It is $s$.\n\nTo see why, look.\n:::\n";

const LINES: &str = r#"claim-small "Take … $s$." = Size
alg-plot =
alg-sort "Swap … (1.3)." = Sorting
chapter-1/index "A **proxy** … when   finite." = Proxy
chapter-1/index "Let there … \tag{1.1}$$" = Coins
chapter-2/index "From … \tag{2.1}$$" = Far"#;

fn book_with(lines: &str) -> Book {
    let book = Book::new(&format!("{TEXT}{}", page_of(&["1"])));
    let summary = book.read("book/src/SUMMARY.md");
    book.write("book/src/SUMMARY.md", &format!("{summary}\n- [Sheet](chapter-1/revision.md)"));
    book.write(SHEET, &format!("# Revision\n\n```revision\n{lines}\n```"));
    let other = "::: theorem-2.1\nIt descends.\n:::\nFrom [afar](index.md):\n\n$$f \\tag{2.1}$$";
    book.write(OTHER_PAGE, other);
    book
}

#[test]
fn a_sheet_quotes_the_statements_and_the_passages_that_it_names() {
    let book = book_with(LINES);
    book.html();
    let page = book.read("target/book/chapter-1/revision.html");
    let sheet = &page[page.find("\"sheet\"").unwrap()..page.find("</main>").unwrap()];
    let heading = regex::Regex::new(r#"<b>([^<]*)</b>[^<]*<a class="source" href="../([^"]*)""#);
    let found: Vec<[&str; 2]> =
        heading.unwrap().captures_iter(sheet).map(|it| it.extract().1).collect();
    assert_eq!(
        found,
        [
            ["Proxy", "chapter-1/index.html#term-proxy"],
            ["Coins", "chapter-1/index.html#equation-1.1"],
            ["Lemma 1.3", "chapter-1/index.html#lemma-1.3"],
            ["Algorithm:", "chapter-1/index.html#alg-sort"],
            ["Size", "chapter-1/index.html#claim-small"],
            ["Far", "chapter-2/index.html#equation-2.1"],
        ]
    );
    for kept in [
        "when finite",
        "Take a step",
        "Let there be coins",
        "href=\"../chapter-2/index.html\">afar",
    ] {
        assert_has(sheet, kept);
    }
    for left in ["chatter", "magic", "does it", "To see why", "descends", " id="] {
        assert!(!sheet.contains(left), "{left}");
    }
    assert!(!book.read("notebooks/chapter-1.ipynb").contains("Revision"));
    let search = book.read("target/book/searchindex.js");
    assert!(!search.split("search.landmarks").nth(1).unwrap().contains("revision"));
}

#[test]
fn a_dangling_line_of_a_sheet_is_a_fault() {
    for (line, words) in [
        ("lemma-1.9 =", "no block has the id `lemma-1.9`"),
        ("alg-sort \"Swap … thrice\" = Sorting", "`alg-sort` has no passage \"Swap … thrice\""),
        ("chapter-1/index \"magic\" = A proof", "`chapter-1/index` has no passage \"magic\""),
    ] {
        let error = book_with(line).publish(&RUNNER, false).unwrap_err().to_string();
        assert_has(&error, &format!("{SHEET}:4: dangling quotation: {words}"));
    }
}

#[test]
fn a_sheet_shows_the_formulas_that_it_cites_unless_told_not_to() {
    let lines = LINES.replace("= Far", "=");
    let error = book_with(&lines).publish(&RUNNER, false).unwrap_err().to_string();
    assert_has(&error, "`chapter-1/revision.md` cites (2.1) and does not show it");
    book_with(&format!("{lines}\nequation-2.1 =")).html();
}
