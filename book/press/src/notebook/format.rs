//! Notebooks as JSON, in nbformat 4.5.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::fault::Place;
use crate::fingerprint::fingerprint;
use crate::runner::Output;

pub(super) enum Cell {
    /// Other notebooks link to a cell by its `name`.
    Markdown {
        text: String,
        name: Option<String>,
    },
    Code {
        code: String,
        place: Place,
        output: Output,
        fold: Fold,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    Open,
    /// The code and its output are both collapsed.
    Closed,
}

pub(super) fn notebook(cells: &[Cell]) -> Value {
    let (mut count, mut seen) = (0, HashMap::<String, usize>::new());
    let cell = |cell: &Cell| {
        let (Cell::Markdown { text, .. } | Cell::Code { code: text, .. }) = cell;
        // An id made from the text survives edits elsewhere, which keeps diffs small.
        let hash = fingerprint([text])[..8].to_owned();
        let id = match cell {
            Cell::Markdown { name: Some(name), .. } => name.clone(),
            _ => {
                format!("{hash}-{}", seen.entry(hash.clone()).and_modify(|n| *n += 1).or_insert(1))
            }
        };
        let Cell::Code { place, output, fold, .. } = cell else {
            return json!({"cell_type": "markdown", "id": id, "metadata": {}, "source": lines(text)});
        };
        count += 1;
        let mut metadata = json!({"mathia": {"source": place.to_string()}});
        if *fold == Fold::Closed {
            metadata["collapsed"] = json!(true);
            metadata["jupyter"] = json!({"outputs_hidden": true, "source_hidden": true});
        }
        json!({
            "cell_type": "code", "execution_count": count, "id": id, "metadata": metadata,
            "outputs": outputs(output, count), "source": lines(text),
        })
    };
    let cells: Vec<Value> = cells.iter().map(cell).collect();
    let source = cells.iter().flat_map(|cell| [&cell["id"], &cell["source"], &cell["metadata"]]);
    let mut notebook = json!({
        "cells": cells,
        "metadata": {
            "kernelspec": {"display_name": "Rust", "language": "rust", "name": "rust"},
            "language_info": {
                "codemirror_mode": "rust", "file_extension": ".rs", "mimetype": "text/rust",
                "name": "Rust", "pygment_lexer": "rust",
            },
            "mathia": {"source_fingerprint": fingerprint(source.map(Value::to_string))},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    });
    notebook["metadata"]["mathia"]["text_fingerprint"] = json!(text_fingerprint(&notebook));
    notebook
}

/// Changes with anything typed into the cells, but not when they are only run.
pub fn text_fingerprint(notebook: &Value) -> String {
    let texts = items(&notebook["cells"]).map(|cell| (&cell["cell_type"], joined(&cell["source"])));
    let typed = texts.filter(|(_, text)| !text.is_empty());
    fingerprint(typed.flat_map(|(kind, text)| [kind.to_string(), text]))
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A text of a notebook, which is either a string or a list of lines.
pub fn joined(text: &Value) -> String {
    text.as_str().into_iter().chain(items(text).filter_map(Value::as_str)).collect()
}

fn lines(text: &str) -> Value {
    text.split_inclusive('\n').collect()
}

fn outputs(output: &Output, count: usize) -> Vec<Value> {
    let forms =
        [("image/svg+xml", &output.svg), ("text/html", &output.html), ("text/plain", &output.text)];
    let data: serde_json::Map<_, _> = (forms.into_iter())
        .filter_map(|(mime, content)| Some((mime.to_owned(), lines(content.as_ref()?))))
        .collect();
    let printed = (!output.stdout.is_empty())
        .then(|| json!({"name": "stdout", "output_type": "stream", "text": lines(&output.stdout)}));
    let value = (!data.is_empty()).then(|| {
        json!({"data": data, "execution_count": count, "metadata": {}, "output_type": "execute_result"})
    });
    printed.into_iter().chain(value).collect()
}
