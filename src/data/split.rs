//! Rows to learn from, and rows held out to judge what was learnt.

use rand::seq::SliceRandom;

use crate::display::{Table, show_as_table};
use crate::error::{Error, Result};
use crate::linalg::{Labelled, Observations};
use crate::random::Generator;
use crate::require;

/// A partition of n rows into a training part and a held-out part. Each keeps the rows' order.
///
/// ```
/// # use mathia::prelude::*;
/// let split = Split::in_order(4, 0.25)?;
/// assert_eq!(split.values(&[5, 6, 7, 8])?, (vec![5, 6, 7], vec![8]));
/// let (training, held_out) = split.rows(&dmatrix![5.0; 6.0; 7.0; 8.0])?;
/// assert_eq!((training.matrix().nrows(), held_out.row_names()), (3, vec!["4".to_owned()]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    training: Vec<usize>,
    held_out: Vec<usize>,
}

impl Split {
    /// Holds out the last `share` of the rows, rounded to the nearest row. For rows in order of time.
    ///
    /// # Errors
    /// If either part would be empty, or there are more than 500 million rows.
    pub fn in_order(rows: usize, share: f64) -> Result<Self> {
        require::shape(rows, 1)?;
        require::probability("the share held out", share)?;
        let held_out = (rows as f64 * share).round() as usize;
        if held_out == 0 || held_out == rows {
            let expected = format_args!("such that both parts get some of the {rows} rows");
            return Err(Error::invalid("the share held out", expected, share));
        }
        let cut = rows - held_out;
        Ok(Self { training: (0..cut).collect(), held_out: (cut..rows).collect() })
    }

    /// Holds out as many rows as [`in_order`](Self::in_order), drawn uniformly. For independent rows.
    ///
    /// # Errors
    /// As [`in_order`](Self::in_order).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let (training, held_out) = Split::random(4, 0.25, &mut seeded(1))?.values(&[1, 2, 4, 8])?;
    /// assert_eq!((training.iter().sum::<i32>() + held_out[0], held_out.len()), (15, 1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn random(rows: usize, share: f64, rng: &mut Generator) -> Result<Self> {
        let cut = Self::in_order(rows, share)?.training.len();
        let mut training: Vec<usize> = (0..rows).collect();
        training.shuffle(rng);
        let mut held_out = training.split_off(cut);
        training.sort_unstable();
        held_out.sort_unstable();
        Ok(Self { training, held_out })
    }

    /// The training rows and the held-out rows of a matrix, with their names.
    ///
    /// # Errors
    /// If it has not n rows.
    pub fn rows(&self, x: &impl Observations) -> Result<(Labelled, Labelled)> {
        self.require_length("a column to split", x.matrix().nrows())?;
        let x = Labelled::new(x.matrix().clone(), x.row_names(), x.column_names())?;
        Ok((x.rows(&self.training)?, x.rows(&self.held_out)?))
    }

    /// The training entries and the held-out entries of a list with one entry a row.
    ///
    /// # Errors
    /// If it has not n entries.
    pub fn values<T: Clone>(&self, values: &[T]) -> Result<(Vec<T>, Vec<T>)> {
        self.require_length("the list to split", values.len())?;
        let part = |rows: &[usize]| rows.iter().map(|&i| values[i].clone()).collect();
        Ok((part(&self.training), part(&self.held_out)))
    }

    fn require_length(&self, name: &str, length: usize) -> Result<()> {
        require::length(name, length, self.training.len() + self.held_out.len())
    }
}

show_as_table!(Split, |split| Table::from_rows(
    ["training rows", "held-out rows"],
    [(split.training.len(), split.held_out.len())]
));
