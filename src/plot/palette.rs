//! The colours, for white paper and for dark themes, and which series gets which.

use std::collections::HashMap;

use super::builder::Plot;
use super::series::{Series, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    Paper,
    Text,
    Muted,
    Grid,
    Series(usize),
    /// The same in every theme.
    Fixed([u8; 3]),
}

/// The name of each CSS variable after `--figure-`, then its light and its dark value.
/// The first six hues follow Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [[&str; 3]; 12] = [
    ["paper", "#fff", "var(--bg,#161923)"],
    ["text", "#24292f", "#d5d9e0"],
    ["muted", "#6e7681", "#8a92a0"],
    ["grid", "#e9ebee", "#ffffff17"],
    ["0", "#0072b2", "#56aef0"],
    ["1", "#d55e00", "#ff8a47"],
    ["2", "#009e73", "#35c99a"],
    ["3", "#c0639a", "#eb9fcb"],
    ["4", "#c98a00", "#f2cf5b"],
    ["5", "#3d9fd9", "#b0e2fa"],
    ["6", "#533a9c", "#9c88ee"],
    ["7", "#6e5240", "#bfa58f"],
];
const FIRST_SERIES: usize = 4;

impl Ink {
    pub fn series(index: usize) -> Self {
        Self::Series(index % (COLOURS.len() - FIRST_SERIES))
    }

    /// The colour on white paper, and the name of the variable that overrides it.
    pub fn css(self) -> (String, Option<&'static str>) {
        let [name, light, _] = COLOURS[match self {
            Self::Paper => 0,
            Self::Text => 1,
            Self::Muted => 2,
            Self::Grid => 3,
            Self::Series(index) => FIRST_SERIES + index,
            Self::Fixed([r, g, b]) => return (format!("#{r:02x}{g:02x}{b:02x}"), None),
        }];
        (light.to_owned(), Some(name))
    }
}

/// The rule for the book's dark themes. Every figure carries the same one, so none can clash.
pub(super) fn dark_theme() -> String {
    let variables = COLOURS.map(|[name, _, dark]| format!("--figure-{name}:{dark}"));
    format!(":is(.navy,.coal,.ayu) .mathia-figure{{{}}}", variables.join(";"))
}

/// What series must have in common to share a colour. All the arrows of a plot share one.
fn family(series: &Series) -> Option<&str> {
    (!matches!(series.shape, Shape::Arrow { .. })).then_some(&series.name)
}

fn chosen_ink(series: &Series) -> Option<Ink> {
    series.ink.or(match series.shape {
        Shape::Label { .. } | Shape::Image(_) => Some(Ink::Text),
        Shape::Rule { .. } | Shape::Contours { .. } if series.name.is_empty() => Some(Ink::Muted),
        _ => None,
    })
}

/// The ink of each series of each plot. A name keeps its colour from panel to panel if it is free.
pub(super) fn inks(plots: &[Plot]) -> Vec<Vec<Ink>> {
    let mut earlier: HashMap<Option<&str>, Ink> = HashMap::new();
    let mut all = Vec::new();
    for plot in plots {
        let mut known: HashMap<Option<&str>, Ink> = HashMap::new();
        for key in plot.series.iter().filter(|series| chosen_ink(series).is_none()).map(family) {
            if let Some(&ink) = earlier.get(&key).filter(|&ink| !known.values().any(|k| k == ink)) {
                known.insert(key, ink);
            }
        }
        let mut inks: Vec<Ink> = Vec::new();
        for series in &plot.series {
            let ink =
                chosen_ink(series).or(known.get(&family(series)).copied()).unwrap_or_else(|| {
                    let free = |ink: &Ink| !inks.contains(ink) && !known.values().any(|k| k == ink);
                    (0..COLOURS.len())
                        .map(Ink::series)
                        .find(free)
                        .unwrap_or(Ink::series(known.len()))
                });
            let named = family(series).is_some_and(|name| !name.is_empty());
            if matches!(ink, Ink::Series(_)) && (series.ink.is_none() || named) {
                known.entry(family(series)).or_insert(ink);
            }
            inks.push(ink);
        }
        earlier.extend(known);
        all.push(inks);
    }
    all
}
