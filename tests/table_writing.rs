//! What is written stays text where it was text, and never destroys a reader's file.
#![cfg(feature = "data")]

use std::fs;
use std::path::Path;

use mathia::prelude::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn labels_stay_text_and_numbers_stay_numbers() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("results.csv");
    let names = ["=SUM(A1:A9)", "a < b & \"c\" </svg>", "@x", "7"];
    let x = Labelled::new(dmatrix![-1.5; 0.1 + 0.2; 1e-300; 2.0], names, ["-2+3"])?;
    x.save(&path)?;
    let lines = [
        r#""","'-2+3""#,
        r#""'=SUM(A1:A9)",-1.5"#,
        r#""a < b & ""c"" </svg>",0.30000000000000004"#,
        r#""'@x",1e-300"#,
        r#""7",2.0"#,
    ];
    assert_eq!(fs::read_to_string(&path)?, lines.join("\n") + "\n");
    assert_eq!(Labelled::of(&read_table(&path)?, &["-2+3"])?, x);
    Ok(())
}

#[test]
fn a_french_spreadsheet_gets_its_marks_and_its_accents() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("results.csv");
    let table = TableFormat::new().header(true).parse("élève,2020\nAda,1.234")?;
    TableFormat::new().separator(';').decimal(',').write(&table, &path)?;
    assert_eq!(fs::read_to_string(&path)?, "\u{feff}\"élève\";\"'2020\"\n\"Ada\";1,2340\n");
    assert_eq!(read_table(&path)?, table);
    assert!(write_table(&table, folder.path().join("results.xlsx")).is_err());
    assert!(write_table(&table.clear(), folder.path().join("empty.csv")).is_err());
    Ok(())
}

/// `save(k, path)` writes the k-th of several different outputs.
fn assert_spares_edits(name: &str, save: impl Fn(u8, &Path) -> Result<()>) -> Outcome {
    let folder = tempfile::tempdir()?;
    let (path, copy) = (folder.path().join(name), folder.path().join(format!("copy of {name}")));
    save(1, &path)?;
    let first = fs::read_to_string(&path)?;
    save(2, &path)?;
    assert_ne!(fs::read_to_string(&path)?, first);
    save(1, &path)?;
    assert_eq!(fs::read_to_string(&path)?, first);

    fs::write(&copy, &first)?;
    save(1, &copy)?;

    // Even an editor that puts the time of modification back is noticed.
    let (edited, time) = (first.replace('1', "7"), fs::metadata(&path)?.modified()?);
    fs::write(&path, &edited)?;
    for _ in 0..2 {
        let message = save(2, &path).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("delete it"), "{message}");
        assert_eq!(fs::read_to_string(&path)?, edited);
        fs::File::options().write(true).open(&path)?.set_modified(time)?;
    }
    assert_eq!(fs::read_dir(folder.path())?.count(), 2);
    Ok(())
}

#[test]
fn a_table_replaces_only_our_own_unedited_file() -> Outcome {
    assert_spares_edits("x.csv", |k, path| write_table(&parse_table(&format!("x\n{k}"))?, path))
}

#[test]
fn a_figure_replaces_only_our_own_unedited_file() -> Outcome {
    let figure = |k| Plot::new(k, "y").points("", [(0, 0)]).draw("A point.");
    assert_spares_edits("x.svg", |k, path| figure(k)?.save(path))
}
