//! Seeded tables, saved in every dialect, read back the same.
#![cfg(feature = "data")]

use mathia::prelude::polars::prelude::{AnyValue, Column};
use mathia::prelude::rand::seq::IndexedRandom;
use mathia::prelude::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const WORDS: [&str; 12] = [
    "Ada",
    "Bo Li",
    "Doe, J",
    "l'été",
    "a;b",
    "x|y",
    "2012/01/31",
    "#3",
    "東京",
    "two\nlines",
    "5\" nail",
    "a < b & \"c\" </svg>",
];
const TRAPS: [&str; 12] =
    ["=1+1", "+33", "-x", "@A1", "'=1", "'", "NA", "nan", "007", "1,234", "1e5", "C:\\"];

fn pick<T: Copy>(rng: &mut Generator, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

/// Integers, decimals and words, with gaps anywhere but in the first row and the last column.
fn table(rng: &mut Generator, words: &[&str], decimals: &[i32]) -> DataFrame {
    let (rows, width) = (pick(rng, &[1, 2, 3, 8, 70]), pick(rng, &[2, 2, 3, 5, 12, 130]));
    let mut columns = Vec::new();
    if rng.random_bool(0.4) {
        let word = pick(rng, &["", "", "row "]);
        columns
            .push(Column::new("".into(), Vec::from_iter((1..=rows).map(|i| format!("{word}{i}")))));
    }
    for j in 1..=width {
        let name = format!("{}{j}", pick(rng, &["x", "size (cm) n°", "é_", "a, b"])).into();
        let present: Vec<_> =
            (0..rows).map(|i| i == 0 || j == width || rng.random_bool(0.9)).collect();
        let (kind, unit) =
            (rng.random_range(usize::from(j == width)..4), 10f64.powi(pick(rng, decimals)));
        let mut word = |&is: &bool| is.then(|| pick(rng, words));
        columns.push(match kind {
            0 => Column::new(name, Vec::from_iter(present.iter().map(&mut word))),
            _ => {
                let counts = present.iter().map(|is| is.then(|| rng.random_range(-999..9999_i64)));
                match kind {
                    1 => Column::new(name, Vec::from_iter(counts)),
                    _ => Column::new(name, Vec::from_iter(counts.map(|n| Some(n? as f64 / unit)))),
                }
            }
        });
    }
    DataFrame::new(rows, columns).unwrap()
}

/// The table as some program might save it.
fn saved(table: &DataFrame, rng: &mut Generator) -> String {
    let separator = pick(rng, &[",", ";", "\t", "|", " "]);
    let (mark, is_spaced) = (pick(rng, &[".", ","]), separator == " ");
    let missing = if is_spaced { "NA" } else { pick(rng, &["NA", ""]) };
    let is_short = table.columns()[0].name().is_empty() && rng.random_bool(0.5);
    let quotes_text = is_short || rng.random_bool(0.3);
    let quoted = |text: &str, always: bool| {
        let must =
            text.contains(['"', '\n']) || text.contains(separator) || is_spaced && text.is_empty();
        if always || must { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
    };
    let cell = |value: AnyValue| match value {
        AnyValue::Null => missing.to_owned(),
        AnyValue::String(text) => quoted(text, quotes_text),
        AnyValue::Float64(x) => quoted(&format!("{x:?}").replace('.', mark), false),
        integer => integer.to_string(),
    };
    let joint =
        format!("{}{separator}{}", pick(rng, &["", "", "", " "]), pick(rng, &["", "", " ", "  "]));
    let names = table.columns().iter().skip(is_short.into()).map(|c| quoted(c.name(), quotes_text));
    let blank = pick(rng, &["", "  ", &separator.repeat(table.width() - 1)]).to_owned();
    let mut lines = Vec::new();
    if rng.random_bool(0.3) {
        // Between spaces, a title of several words can have the very shape of a header.
        let title = if is_spaced { "Marks" } else { pick(rng, &["Marks", "Marks of June 2001"]) };
        lines.extend([format!("{title}{blank}"), blank.clone()]);
    }
    lines.push(Vec::from_iter(names).join(&joint));
    for i in 0..table.height() {
        let cells = table.columns().iter().map(|column| cell(column.get(i).unwrap()));
        lines.push(Vec::from_iter(cells).join(&joint));
        lines.extend(rng.random_bool(0.05).then(|| blank.clone()));
    }
    let end = pick(rng, &["\n", "\r\n", "\r"]);
    format!("{}{}{}", pick(rng, &["", "\u{feff}"]), lines.join(end), pick(rng, &["", end]))
}

fn is_same(read: &Result<DataFrame>, table: &DataFrame) -> bool {
    read.as_ref().is_ok_and(|read| read == table && read.dtypes() == table.dtypes())
}

#[test]
fn a_table_saved_in_any_dialect_reads_back_the_same() {
    let faults = (0..2000).filter_map(|seed| {
        let rng = &mut seeded(seed);
        // Three decimals could be a group of thousands, which has its own test.
        let table = table(rng, &WORDS, &[0, 1, 2, 9]);
        let text = saved(&table, rng);
        let read = parse_table(&text);
        (!is_same(&read, &table)).then(|| {
            format!("seed {seed}: {:?} gave {:?}", format!("{text:.200}"), read.map(|t| t.shape()))
        })
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_table_that_we_write_reads_back_the_same() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table.csv");
    for seed in 0..500 {
        let rng = &mut seeded(seed);
        let mut table = table(rng, &[WORDS, TRAPS].concat(), &[-20, 0, 1, 3, 3, 9, 300]);
        if rng.random_bool(0.2) {
            table = table.select([table.columns()[1].name().clone()])?;
        }
        let format = TableFormat::new().separator(pick(rng, &[',', ';', '\t', '|']));
        format.decimal(pick(rng, &['.', ','])).write(&table, &path)?;
        let read = read_table(&path);
        assert!(
            is_same(&read, &table),
            "seed {seed}: {:.400} gave {read:?}",
            std::fs::read_to_string(&path)?
        );
    }
    Ok(())
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "1", "25", "é", "NA", ",", ",", ";", "\t", " ", "\"", "\\", ".", "−", "\n", "\n", "\r",
        "\u{feff}",
    ];
    let rng = &mut seeded(0);
    for _ in 0..3000 {
        let text: String = (0..rng.random_range(0..24)).map(|_| pick(rng, &pieces)).collect();
        let format = match rng.random_range(0..4) {
            0 => TableFormat::new().header(rng.random()),
            1 => TableFormat::new().row_names(rng.random()).separator(pick(rng, &[',', ' '])),
            _ => TableFormat::new(),
        };
        assert!(format.parse(&text).ok().is_none_or(|table| table.height() > 0), "{text:?}");
    }
}
