//! A file gives the table that its author meant, or a message that says what to do.
#![cfg(feature = "data")]

use mathia::prelude::polars::prelude::df;
use mathia::prelude::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[track_caller]
fn assert_says(result: Result<DataFrame>, parts: &[&str]) {
    let message = result.expect_err(parts[0]).to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} in: {message}");
}

#[track_caller]
fn assert_reads(format: &TableFormat, text: &str, expected: &DataFrame) {
    let table = format.parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert!(table == *expected && table.dtypes() == expected.dtypes(), "{text:?} gave {table}");
}

#[test]
fn one_row_is_enough_to_find_the_layout() -> Outcome {
    let clean = df!("x" => [1.25], "y" => [3_i64])?;
    let variations = [
        "x,y\n1.25,3",
        "x;y\n1,25;3",
        "x;y\n1.25;3",
        "x\ty\n1,25\t3",
        "x|y\n1.25|3",
        "x y\n1.25 3",
        "x y\n1,25 3",
        "    x  y \n 1.25   3\n",
        "x, y\n1.25, 3",
        "\"x\", \"y\" \n\"1,25\", \"3\"",
        "\u{feff}x;y\r\n1,25;3\r\n",
        "x,y\r1.25,3\r",
        "\n\nx;y\n\n;\n  \n1,25;3\n;\n\n",
        "Marks\nx;y\n1,25;3",
        "Marks\nx y\n1.25 3",
        "Marks;\n;\nx;y\n1,25;3",
        "Marks, by pupil, in June 2024\n\nx,y\n1.25,3",
        "# Saved on 1 June\n# by Ada\nx,y\n1.25,3",
        "sep=;\nx;y\n1,25;3",
        ";x;y;\n;1,25;3;",
        "x,y\n1.25,3,",
        "x,y,\n1.25,3",
        "x,y\n125e-2,+3",
    ];
    variations.iter().for_each(|text| assert_reads(&TableFormat::new(), text, &clean));
    Ok(())
}

#[test]
fn r_and_pandas_keep_their_row_names() -> Outcome {
    let clean = df!("" => ["1", "2"], "x" => [Some(0.5), None], "y" => [3_i64, 4])?;
    let variations = [
        "\"\",\"x\",\"y\"\n\"1\",0.5,3\n\"2\",NA,4\n",
        "\"\";\"x\";\"y\"\n\"1\";0,5;3\n\"2\";NA;4\n",
        "\"x\" \"y\"\n\"1\" 0.5 3\n\"2\" NA 4\n",
        "\"x\",\"y\"\n\"1\",0.5,3\n\"2\",NA,4\n",
        "x\ty\n1\t0.5\t3\n2\tNA\t4\n",
        "    x y\n1 0.5 3\n2  NA 4\n",
        ",x,y\n1,0.5,3\n2,,4\n",
    ];
    variations.iter().for_each(|text| assert_reads(&TableFormat::new(), text, &clean));
    assert_reads(&TableFormat::new().row_names(true), "id,x,y\n1,0.5,3\n2,NA,4", &clean);
    assert_reads(
        &TableFormat::new(),
        ",x\nNA,1\n007,2",
        &df!("" => ["NA", "007"], "x" => [1_i64, 2])?,
    );
    Ok(())
}

#[test]
fn numbers_are_read_however_they_are_grouped() -> Result<()> {
    let texts = [
        "x,y\n\"-1,234.5\",\"1,000\"",
        "x;y\n-1.234,5;1.000",
        "x;y\n−1\u{202f}234,5;1\u{a0}000",
        "x;y\n-1 234,5;1 000",
        "x;y\n-1'234.5;1'000",
        "x;y\n-1,2345E+03;1000",
    ];
    for text in texts {
        assert_eq!(numeric_columns(&parse_table(text)?)?, dmatrix![-1234.5, 1000.0], "{text:?}");
    }
    for word in ["12,34,5", "1.2.3", "01.06.2001", "12 34", "1,5.2", "0 123", "-", "5%"] {
        let table = parse_table(&format!("x\ty\n1\t{word}"))?;
        assert!(table.columns()[1].str().is_ok_and(|text| text.get(0) == Some(word)), "{word}");
    }
    Ok(())
}

#[test]
fn a_mark_that_could_group_thousands_is_settled_by_the_file_or_by_an_option() -> Result<()> {
    let first =
        |format: TableFormat, text| Ok::<_, Error>(numeric_columns(&format.parse(text)?)?[0]);
    for (text, cell, point, comma) in [
        ("x;y\n\n1,234;3", "\"1,234\"", 1234.0, 1.234),
        ("x,y\n\n\"1,234\",3", "\"1,234\"", 1234.0, 1.234),
        ("x\ty\n\n1.234\t3", "\"1.234\"", 1.234, 1234.0),
    ] {
        assert_says(parse_table(text), &["line 3", "\"x\"", cell, ".decimal(',')"]);
        assert_eq!(first(TableFormat::new().decimal('.'), text)?, point);
        assert_eq!(first(TableFormat::new().decimal(','), text)?, comma);
    }
    for text in ["x;y\n1,234;3\n0,567;3", "x;y\n1,234;3,5", "x,y\n1.234,3", "x y\n1.234 3"] {
        assert_eq!(first(TableFormat::new(), text)?, 1.234, "{text:?}");
    }
    assert_says(parse_table("x;y;z\n1,234;3,5;3.5"), &["unambiguous"]);
    Ok(())
}

#[test]
fn each_doubt_names_an_option_that_settles_it() -> Outcome {
    let format = TableFormat::new;
    let xy = df!("x" => [1_i64, 3], "y" => [2_i64, 4])?;
    let cases = [
        ("x\t y\n1  2", "line 2", ".separator(", format().separator(' '), xy.head(Some(1))),
        (
            "1,2\n3,4",
            "line 1",
            ".header(false)",
            format().header(false),
            df!("1" => [1_i64, 3], "2" => [2_i64, 4])?,
        ),
        (
            "Ada,1\nBo,3",
            "line 1",
            ".header(true)",
            format().header(true),
            df!("Ada" => ["Bo"], "1" => [3_i64])?,
        ),
        (
            "x,y\ncm,kg\n1,2\n3,4",
            "line 2",
            ".skip_lines(2..=2)",
            format().skip_lines(2..=2),
            xy.clone(),
        ),
        (
            "My marks\nx y\n1 2\n3 4",
            "line 2",
            ".skip_lines(..2)",
            format().skip_lines(..2),
            xy.clone(),
        ),
        (
            "x,y\n1,2\n3,4\nBy Ada",
            "line 4",
            ".skip_lines(4..=4)",
            format().skip_lines(4..=4),
            xy.clone(),
        ),
        ("x\n1,5\n2,5", "line 1", ".separator(", format().separator(';'), df!("x" => [1.5, 2.5])?),
        (
            "x\n1,5\n2,5",
            "line 1",
            ".row_names(true)",
            format().row_names(true),
            df!("" => ["1", "2"], "x" => [5_i64, 5])?,
        ),
        (
            "x\nAda L\nBo D",
            "line 2",
            ".separator(",
            format().separator(','),
            df!("x" => ["Ada L", "Bo D"])?,
        ),
        (
            "x\n?\n1\n-9",
            "line 2",
            ".missing(",
            format().missing(["?", "-9"]),
            df!("x" => [None, Some(1_i64), None])?,
        ),
    ];
    for (text, line, option, format, expected) in cases {
        assert_says(parse_table(text), &[line, option]);
        assert_reads(&format, text, &expected);
    }
    Ok(())
}

#[test]
fn headers_of_years_and_of_two_rows_are_found() -> Outcome {
    let years = df!("land" => ["Peru"], "2019" => [7_i64], "2020" => [9_i64])?;
    assert_reads(&TableFormat::new(), "land,2019,2020\nPeru,7,9", &years);
    assert_reads(&TableFormat::new(), ",Harvest,\nland,2019,2020\nPeru,7,9", &years);
    assert_reads(&TableFormat::new(), "#,x\n1,2", &df!("#" => [1_i64], "x" => [2_i64])?);
    let names = df!("name" => ["Doe, J", "Li, B"], "x" => [1_i64, 2])?;
    assert_reads(&TableFormat::new(), "name;x\nDoe, J;1\nLi, B;2", &names);
    Ok(())
}

#[test]
fn years_under_a_wide_title_are_not_taken_for_an_observation() -> Outcome {
    let years = df!("land" => ["Peru"], "2019" => [7_i64], "2020" => [9_i64])?;
    for text in [
        "Harvest, in tonnes, by year\nland,2019,2020\nPeru,7,9",
        "Harvest\tNorth\nland\t2019\t2020\nPeru\t7\t9",
    ] {
        assert_says(parse_table(text), &["line 2", ".skip_lines(..2)", ".header(true)"]);
        assert_reads(&TableFormat::new().skip_lines(..2), text, &years);
    }
    assert_says(parse_table("Harvest, in tonnes, by year\n,0,1\n0,7,9"), &["line 2"]);
    assert_says(parse_table("Harvest, in tonnes, by year\n,0,1\n0,1995,9"), &["line 2"]);
    assert_eq!(parse_table("who,from,to\nLi,2019,2020\nDoe,1995,2003")?.height(), 2);
    let counts = "land,wheat,rye\nPeru,2019,2020\nChad,7,9";
    assert_eq!(TableFormat::new().header(true).parse(counts)?.height(), 2);
    let titled = format!("Report\n{counts}");
    assert_says(parse_table(&titled), &["line 3", "`.skip_lines(..2).header(true)`"]);
    let read = TableFormat::new().skip_lines(..2).header(true).parse(&titled)?;
    assert_eq!(read, TableFormat::new().header(true).parse(counts)?);
    Ok(())
}

#[test]
fn a_row_of_totals_is_not_taken_for_an_observation() -> Result<()> {
    let text = "firm,x\nAxa,1\nBic,2\n\nTotal,3";
    assert_says(parse_table(text), &["line 5", ".skip_lines(5..)", ".keep_totals()"]);
    assert_eq!(TableFormat::new().skip_lines(5..).parse(text)?.height(), 2);
    assert_eq!(TableFormat::new().keep_totals().parse(text)?.height(), 3);
    assert_eq!(parse_table("firm,x\nAxa,1\nBic,2\nTotal,9")?.height(), 3);
    Ok(())
}

#[test]
fn a_first_column_of_quantities_is_not_taken_for_names() -> Result<()> {
    for cell in ["12 kg", "5%", "€ 5", "(3.5)", "3.5-"] {
        let error = numeric_columns(&parse_table(&format!("x;y\n{cell};1"))?).unwrap_err();
        assert!(error.to_string().contains(cell), "{error}");
    }
    Ok(())
}

#[test]
fn words_for_missing_numbers_stay_words_in_text() -> Outcome {
    let expected = df!("word" => ["null", "n/a", "b"], "x" => [Some(1.5), None, None])?;
    assert_reads(&TableFormat::new(), "word,x\nnull,1.5\nn/a,#N/A\nb,NaN", &expected);
    Ok(())
}

#[test]
fn no_row_is_dropped_or_shifted_in_silence() {
    let long = "1,2\n".repeat(200);
    let refusals = [
        ("x,y,z\n1,2,3\n4,5", "on line 3 must be 3"),
        ("x,y\r\n\"a\r\nb\",2\r\n\r\n1,2\r\n1,2,3", "on line 6 must be 2"),
        (&format!("x,y\n{long}3,4,5"), "on line 202"),
        (&format!("x,y\n1\n2\n3\n{long}"), "on line 2"),
        ("name,x\nAda,1,5\nBo,2,5", "names on line 1"),
        ("name x\nAda Li 3\nBo Di 4", "names on line 1"),
        ("people\n12 234\n25 345", "names on line 1"),
        ("x,y\n1,5,2,5\n3,5,4,5", "line "),
        ("x y\n0.5 1 2\n1.5 3 4", "names on line 1"),
        ("a,b\n1,2\n\nx,y,z\n1,2,3\n4,5,6\n7,8,9", "line 2"),
        ("Ada,1\nBo,oops\nCy,3\nDi,4", "line 1"),
        (",5,7\n3,4,5", "line 1"),
        ("x,y\n1,\"2\n3,4", "a quote on line 2"),
        ("x,y\n\"5 nail,2\n\"6 nail,4", "a quote on line 2"),
        ("x,x\n1,2", "\"x\" again"),
        ("x,,z\n1,2,3", "the name of column 2"),
        ("x,y\n", "rows of data"),
        (" \n", "rows of data"),
        ("", "rows of data"),
    ];
    for (text, cause) in refusals {
        assert_says(parse_table(text), &[cause]);
    }
}

#[test]
fn encodings_and_workbooks_are_read_or_named() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("marks.csv");
    assert_says(read_table(&path), &["marks.csv: "]);
    let expected = df!("café" => [1.5], "x" => [2_i64])?;
    let utf16 = "\u{feff}café\tx\r\n1,5\t2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(&path, utf16.collect::<Vec<_>>())?;
    assert_eq!(read_table(&path)?, expected);
    std::fs::write(&path, b"caf\xe9;x\r\n1,5;2\r\n")?;
    assert_says(read_table(&path), &["marks.csv: ", "not UTF-8", ".encoding(", "windows-1252"]);
    assert_eq!(TableFormat::new().encoding("windows-1252").read(&path)?, expected);
    assert_says(TableFormat::new().encoding("french").read(&path), &["\"french\""]);
    std::fs::write(&path, b"x\n1\0")?;
    assert_says(read_table(&path), &["line 2", "NUL"]);
    std::fs::write(&path, b"PK\x03\x04\x14\x00")?;
    assert_says(read_table(&path), &["workbook", "as CSV"]);
    assert_says(TableFormat::new().separator('é').parse("x\n1"), &["'é'"]);
    assert_says(TableFormat::new().decimal(';').parse("x\n1"), &["';'"]);
    Ok(())
}

#[test]
fn tables_past_the_limits_are_refused() -> Outcome {
    let file = tempfile::NamedTempFile::new()?;
    file.as_file().set_len(500_000_001)?;
    assert_says(read_table(file.path()), &["500 MB at most"]);
    assert_says(parse_table(&"1,".repeat(100_001)), &["columns", "100000"]);
    let commas = TableFormat::new().separator(',');
    assert_says(commas.parse(&",".repeat(100_000_001)), &["cells", "100000000"]);
    Ok(())
}
