use super::lab::Lab;
use super::slider::Slider;
use super::{Labs, controls};
use crate::fault::{Fault, Place};
use crate::runner::Cell;

fn lab(parameters: &str, arguments: &str) -> Result<Lab, Fault> {
    let code = format!("fn f(\n{parameters}\n) -> Result<Figure> {{ todo!() }}\nf({arguments})?");
    Lab::parse("lab-f", &Cell { code, place: Place::new("page.md", 10) })
}

#[test]
fn a_slider_stops_at_the_numbers_that_one_would_type() {
    let stops = |comment, start| Slider::parse(comment, start).unwrap().stops;
    assert_eq!(stops("a: -0.1 to 0.3 by 0.1", "0.3"), [-0.1, 0.0, 0.1, 0.2, 0.3]);
    assert_eq!(stops("a: 998 to 1000", "1_000"), [998.0, 999.0, 1000.0]);
    assert_eq!(stops("a: 0.006 to 0.015, log", "0.012"), [0.006, 0.008, 0.01, 0.012, 0.015]);
    let whole = Slider::parse("n: 1 to 4, log", "3").unwrap().of_whole_numbers().unwrap();
    assert_eq!((whole.position(), whole.stops), (2, vec![1.0, 2.0, 3.0, 4.0]));
}

#[test]
fn each_parameter_but_the_matrix_gets_a_labelled_control() {
    let parameters = "x: &DMatrix<f64>,\nk: usize, // K < 5: 2 to 4\nshared: bool, // shared noise";
    let lab = lab(parameters, "&usps_digits(8)?, 3, true").unwrap();
    assert_eq!(lab.data(), Some("&usps_digits(8)?"));
    let form = controls::form(&lab, "../");
    assert_eq!(form.matches("<input").count(), 2);
    for part in [">K &lt; 5</label>", "max=\"2\" value=\"1\"", " checked>", "../labs/lab-f.js"] {
        assert!(form.contains(part), "{part} is not in {form}");
    }
}

#[test]
fn a_faulty_parameter_is_reported_at_its_line() {
    for (parameter, argument, words) in [
        ("x: f64,", "1.0", "needs a comment"),
        ("x: f64, // x from 0 to 1", "1.0", "must read"),
        ("x: f64, // x: 0 to 1 by 0.5", "0.7", "`0.7`, at which"),
        ("x: f64, // x: 0 to 1 by 0", "0.0", "from 2 to 500"),
        ("x: f64, // x: 1 to 0", "0.0", "from 2 to 500"),
        ("x: i32, // x: 0 to 1", "1", "not `i32`"),
    ] {
        let fault = lab(parameter, argument).err().unwrap();
        assert!(fault.message.contains(words), "{}", fault.message);
        assert_eq!(fault.place.line, 11);
    }
    assert!(lab("x: f64, // x: 0 to 1", "").is_err());
}

#[test]
fn without_webassembly_one_line_stands_for_the_controls() {
    let labs = Labs { labs: vec![lab("x: f64, // x: 0 to 1", "1.0").unwrap()], has_sliders: false };
    let html = labs.controls("lab-f", "");
    assert!(html.contains("rustup target add") && !html.contains("<input"));
}
