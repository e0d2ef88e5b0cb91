//! The labs of the book, as WebAssembly. The press gathers their code from the pages.

use mathia::prelude::{DMatrix, Figure, Result};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A lab takes the values of its controls one at a time, and its matrix.
type Lab = fn(&mut dyn FnMut() -> f64, &DMatrix<f64>) -> Result<Figure>;

#[cfg(target_family = "wasm")]
include!(env!("MATHIA_LABS"));
#[cfg(not(target_family = "wasm"))]
const LABS: &[(&str, Lab)] = &[];

/// The SVG and the alt text of a lab's figure. The `entries` of its matrix come column by column.
///
/// # Errors
/// If no lab has that id, or the lab refuses its settings.
#[wasm_bindgen]
pub fn draw(
    id: &str,
    settings: &[f64],
    rows: usize,
    entries: Vec<f64>,
) -> Result<Vec<String>, JsError> {
    let lab = LABS.iter().find(|(name, _)| *name == id);
    let (_, lab) = lab.ok_or_else(|| JsError::new(&format!("there is no lab `{id}`")))?;
    let matrix = DMatrix::from_vec(rows, entries.len() / rows.max(1), entries);
    let mut settings = settings.iter().copied();
    let figure = lab(&mut || settings.next().unwrap_or(f64::NAN), &matrix)?;
    Ok(vec![figure.svg().to_owned(), figure.alt_text().to_owned()])
}
