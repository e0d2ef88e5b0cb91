//! The three ozone forecasters of Section 3.5.

use nalgebra::{DMatrix, DVector};
use polars_core::prelude::DataType::String as Text;

use super::Forecasts;
use crate::data::DataFrame;
use crate::error::{Error, Result};
use crate::linalg::{Labelled, least_squares};
use crate::require;

const MEASURES: [&str; 6] = ["maxO3", "maxO3v", "T12", "Ne9", "Vx9", "Vx12"];

/// Three forecasts of the day's ozone peak `maxO3`, from a table with the columns of
/// [`rennes_ozone`](crate::data::rennes_ozone). Each is a least-squares fit with an intercept, on
/// the previous day's peak `maxO3v` and:
///
/// | Expert | Also uses |
/// |---|---|
/// | Heat | the temperature at noon, `T12` |
/// | Sun | the cloud cover at 9 o'clock, `Ne9` |
/// | Local | the wind `Vx9` and `Vx12`, and whether `pluie` is "Pluie" |
///
/// Days on which one of these seven columns is missing are left out. The fits use all the other
/// days, so **the experts have seen the outcomes that they forecast**.
///
/// # Errors
/// If a column is absent or of the wrong kind, or fewer than six days are complete.
///
/// ```
/// # use mathia::prelude::*;
/// let forecasts = ozone_forecasts(&rennes_ozone()?)?;
/// assert_eq!(forecasts.rounds(), 57);
/// assert_eq!(forecasts.names(), ["Heat", "Sun", "Local"]);
/// # Ok::<(), Error>(())
/// ```
pub fn ozone_forecasts(table: &DataFrame) -> Result<Forecasts> {
    let days = complete_days(table)?;
    let [ozone, yesterday, heat, cloud, wind_9, wind_12, rain] = days;
    let one = DVector::repeat(ozone.len(), 1.0);
    let fit = |own: &[DVector<f64>]| -> Result<DVector<f64>> {
        let columns = [&[one.clone(), yesterday.clone()], own].concat();
        let x = DMatrix::from_columns(&columns);
        Ok(&x * least_squares(&x, &ozone)?)
    };
    let fits = [fit(&[heat])?, fit(&[cloud])?, fit(&[wind_9, wind_12, rain])?];
    let names = ["Heat", "Sun", "Local"];
    let advice = DMatrix::from_columns(&fits);
    Forecasts::new(&Labelled::new(advice, 1..=ozone.len(), names)?, &ozone)
}

/// The [`MEASURES`], then rain as 0 or 1, on the days that have them all.
fn complete_days(table: &DataFrame) -> Result<[DVector<f64>; 7]> {
    let wanted = || MEASURES.into_iter().chain(["pluie"]);
    if let Some(absent) = wanted().find(|name| table.column(name).is_err()) {
        return Err(Error::invalid(
            format_args!("the column {absent:?}"),
            "in the table",
            "absent",
        ));
    }
    let unreadable = |error| Error::invalid("the ozone table", "readable", error);
    let days =
        table.select(wanted()).and_then(|t| t.drop_nulls::<String>(None)).map_err(unreadable)?;
    require::at_least("the number of complete days", days.height(), 6)?;
    let measures = Labelled::of(&days, &MEASURES)?.into_matrix();
    let words = days.column("pluie").and_then(|column| column.cast(&Text)).map_err(unreadable)?;
    let rain = words.str().map_err(unreadable)?.iter().flatten().map(|word| match word {
        "Pluie" => Ok(1.0),
        "Sec" => Ok(0.0),
        _ => Err(Error::invalid("`pluie`", "\"Pluie\" or \"Sec\"", format_args!("{word:?}"))),
    });
    let rain = DVector::from_vec(rain.collect::<Result<_>>()?);
    Ok(std::array::from_fn(|j| if j < 6 { measures.column(j).into() } else { rain.clone() }))
}
