//! Cells keep their types and names on the way to a matrix, and the embedded sets are whole.
#![cfg(feature = "data")]

use mathia::display::Rich;
use mathia::prelude::*;

fn matrix(text: &str) -> Result<DMatrix<f64>> {
    numeric_columns(&parse_table(text)?)
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = matrix(text).expect_err(text).to_string();
    assert!(message.contains(cause), "{text:?} gave: {message}");
}

#[test]
fn a_column_gets_its_type_from_the_whole_file() -> Result<()> {
    let rows: String = (0..150).map(|i| format!("{i},1\n")).collect();
    let x = matrix(&format!("x,y\n{rows}7.5,1\n"))?;
    assert_eq!((x.shape(), x[(149, 0)], x[(150, 0)]), ((151, 2), 149.0, 7.5));
    Ok(())
}

#[test]
fn missing_cells_stay_missing_in_numeric_columns() -> Result<(), Box<dyn std::error::Error>> {
    let table = parse_table("x,y\n1.5, NA\n,2\nNA,\n3,")?;
    let x: Vec<_> = table.column("x")?.f64()?.iter().collect();
    let y: Vec<_> = table.column("y")?.i64()?.iter().collect();
    assert_eq!(x, [Some(1.5), None, None, Some(3.0)]);
    assert_eq!(y, [None, Some(2), None, None]);
    assert_refused("x\n1\n\n3", "row 2 of column \"x\" must be a number, but it is missing");
    Ok(())
}

#[test]
fn quoted_cells_keep_commas_quotes_and_line_breaks() -> Result<()> {
    let table = parse_table("name,\"x; \"\"cm\"\"\"\n\"Doe, \"\"J\"\"\",1\n\"two\nlines\",2\n,3")?;
    let x = Labelled::of(&table, &["x; \"cm\""])?;
    assert_eq!(x.row_names(), ["Doe, \"J\"", "two\nlines", "3"]);
    Ok(())
}

#[test]
fn row_names_never_enter_the_matrix() -> Result<()> {
    assert_eq!(matrix("x y\n\"1\" 0.5 3")?, dmatrix![0.5, 3.0]);
    for text in
        [",x\n1,5\n2,6\n3,7", "\"\",\"x\"\n\"1\",5\n\"2\",6\n\"3\",7", "who,x\na,5\nb,6\nNan,7"]
    {
        assert_eq!(matrix(text)?, dmatrix![5.0; 6.0; 7.0], "{text:?}");
    }
    let films = parse_table("film,x\nAlien,1\n1984,2")?;
    assert_eq!(Labelled::of(&films, &["x"])?.row_names(), ["Alien", "1984"]);
    assert_eq!(Labelled::of(&parse_table("x,y\n5,6\n7,8")?, &["y"])?.row_names(), ["1", "2"]);
    Ok(())
}

#[test]
fn names_reach_the_figures_as_typed() -> Result<()> {
    let table = parse_table("\"<x>\" y\n\"a < b & \\\"c\\\" </svg>\" 1 5\nBo 2 3\nCy 4 4")?;
    let x = Labelled::of(&table, &["<x>", "y"])?;
    assert_eq!(x.row_names(), ["a < b & \"c\" </svg>", "Bo", "Cy"]);
    let biplot = Pca::fit(&x, 2, Scaling::UnitNorm)?.biplot()?;
    assert!(biplot.svg().contains("&lt;x&gt;"));
    for figure in [biplot, Dendrogram::of(&x, Distance::Euclidean, Linkage::Average)?.draw(2)?] {
        assert!(figure.svg().contains("a &lt; b &amp; "));
        assert_eq!(figure.svg().matches("</svg>").count(), 1);
    }
    Ok(())
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    assert_refused("x,y\n1,2\n3,NA", "row 2 of column \"y\" must be a number, but it is missing");
    assert_refused("x,y\n1,2\n3,4o", "row 2 of column \"y\" must be a number, but it is \"4o\"");
    assert_refused("x,y\n1,2\n3o,4\n?,5", "row 2 of column \"x\"");
    assert_refused("x;y\n1,5;2\n2,5;4\n3,o;1", "row 3 of column \"x\" must be a number");
    assert_refused("x;y\n1,5;2\n2.5;4\n3,5;1", "row 2 of column \"x\" must be written like");
    assert_refused("price,y\n$5,2\n$6,4", "row 1 of column \"price\"");
    assert_refused("x,y\n1,2\n3,inf", "row 2 of column \"y\" must be a finite number");
    assert_refused("name,x,town\na,1,Oslo", "row 1 of column \"town\"");
    assert_refused("name\na\nb", "the number of numeric columns");
    let message = Labelled::of(&parse_table("x,y\n1,2").unwrap(), &["z"]).unwrap_err().to_string();
    assert_eq!(message, "a column must be one of [\"x\", \"y\"], but it is \"z\"");
}

#[test]
fn a_table_shows_its_text_as_typed() -> Result<()> {
    let table = parse_table("name,x,n\n<b>&,1.5,NA\nBo,NA,20010601")?;
    let lines =
        ["2 × 3  name    x         n", "    1  <b>&  1.5        NA", "    2  Bo     NA  20010601"];
    assert_eq!(table.to_text(), lines.join("\n"));
    std::assert_matches!(table.to_rich(), Some(Rich::Html(html)) if html.contains("&lt;b&gt;&amp;"));
    Ok(())
}

#[test]
fn typed_decimals_line_up() -> Result<()> {
    let text = parse_table("x,y\n38,0.123456789\n12345.67,1e-20")?.to_text();
    assert_eq!(text, "2 × 2         x       y\n    1     38.00  0.1235\n    2  12345.67   1e-20");
    Ok(())
}

#[test]
fn the_embedded_sets_are_whole() -> Result<()> {
    let sums = Labelled::of(&heptathlon()?, &HEPTATHLON_EVENTS)?.matrix().row_sum_tr();
    assert!(
        (sums - dvector![346.0, 44.55, 327.94, 616.23, 153.81, 1037.06, 3401.35]).amax() < 1e-9
    );
    assert_eq!(rennes_ozone()?.columns().iter().map(|c| c.null_count()).sum::<usize>(), 145);
    let weather =
        Labelled::of(&seattle_weather()?, &["precipitation", "temp_max", "temp_min", "wind"])?;
    assert_eq!(weather.row_names()[1460], "2015/12/31");
    assert_eq!(usps_digits(9)?.shape(), (1100, 256));
    assert!(usps_digits(10).is_err());
    Ok(())
}

#[test]
fn a_row_number_is_a_heading_and_not_an_entry() {
    let Some(Rich::Html(html)) = dmatrix![7.0; 8.0].to_rich() else { panic!("no table") };
    assert!(html.contains(">1</th><td style=\"text-align:right\">8</td></tr>"), "{html}");
}
