//! The form under a lab's figure. `theme/labs.js` brings it to life.

use html_escape::encode_text;

use super::lab::{Lab, Parameter};
use super::{ENGINE, data_file};

pub(super) const WITHOUT_WEBASSEMBLY: &str = "<p class=\"lab-note\">To get this figure's sliders, \
    run <code>rustup target add wasm32-unknown-unknown</code> and build the book again.</p>";

pub(super) fn form(lab: &Lab, top: &str) -> String {
    let controls = lab.parameters.iter().enumerate();
    let controls: String = controls.map(|(i, p)| control(&format!("{}-{i}", lab.id), p)).collect();
    let data = lab.data().map(|_| format!(" data-matrix=\"{top}{}\"", data_file(lab)));
    format!(
        "<form autocomplete=\"off\" data-engine=\"{top}{ENGINE}\"{}>{controls}\
         <p class=\"lab-note\" role=\"status\"></p><button type=\"reset\">Reset</button></form>",
        data.unwrap_or_default()
    )
}

fn control(id: &str, parameter: &Parameter) -> String {
    let (label, attributes, shown) = match parameter {
        Parameter::Number(slider) | Parameter::Count(slider) => {
            let (stops, start) = (&slider.stops, slider.start);
            let (last, position) = (stops.len() - 1, slider.position());
            let attributes = format!(
                "type=\"range\" min=\"0\" max=\"{last}\" value=\"{position}\" \
                 aria-valuetext=\"{start}\" data-stops=\"{stops:?}\""
            );
            (&slider.label, attributes, start.to_string())
        }
        Parameter::Switch { label, is_on } => {
            let checked = if *is_on { " checked" } else { "" };
            (label, format!("type=\"checkbox\"{checked}"), String::new())
        }
        Parameter::Data(_) => return String::new(),
    };
    format!(
        "<div class=\"control\"><label for=\"{id}\">{}</label><input id=\"{id}\" {attributes}>\
         <span aria-hidden=\"true\">{shown}</span></div>",
        encode_text(label)
    )
}
