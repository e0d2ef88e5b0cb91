//! Tables, on polars, and the data sets of the book.

mod cell;
mod columns;
mod format;
mod header;
mod missing;
mod numeric;
mod read;
mod records;
mod sets;
mod show;
mod sniff;
mod split;
mod totals;
mod write;

pub use format::TableFormat;
pub use missing::{complete_rows, missing_cells};
pub use numeric::{numeric_columns, yes_or_no};
#[doc(no_inline)]
pub use polars_core::frame::DataFrame;
pub use read::{parse_table, read_table};
pub use sets::{HEPTATHLON_EVENTS, heptathlon, rennes_ozone, seattle_weather, usps_digits};
pub use split::Split;
pub use write::write_table;

/// The part of polars that the crate is built with: eager tables and CSV files.
///
/// ```
/// # use mathia::prelude::*;
/// use polars::prelude::{ChunkAgg, df};
///
/// let table = df!("x" => [1.0, 2.0, 6.0])?;
/// assert_eq!(table.column("x")?.f64()?.mean(), Some(3.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod polars {
    #[doc(no_inline)]
    pub use polars_core::{chunked_array, datatypes, df, error, frame, series};
    #[doc(no_inline)]
    pub use polars_io as io;

    /// The types and traits of polars, in one import.
    pub mod prelude {
        #[doc(no_inline)]
        pub use polars_core::df;
        #[doc(no_inline)]
        pub use polars_core::prelude::*;
        #[doc(no_inline)]
        pub use polars_io::prelude::{CsvParseOptions, CsvReadOptions, CsvWriter, NullValues};
        #[doc(no_inline)]
        pub use polars_io::{SerReader, SerWriter};
    }
}
