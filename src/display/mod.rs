//! How values present themselves under a cell, in the book and in a notebook alike.

mod number;
mod table;
mod values;

pub(crate) use number::ROUNDING_LEVEL;
pub use number::{Residual, rounded};
pub use table::{Entry, Row, Table};
pub(crate) use values::{grid, matrix_table, show_as_table};

/// A form of a value that is richer than plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rich {
    /// A fragment of HTML.
    Html(String),
    /// A whole SVG document.
    Svg(String),
}

/// A value that can end a cell. Other values are shown through `Debug`, unrounded.
pub trait Show {
    /// The value as plain text, with its numbers rounded.
    fn to_text(&self) -> String;

    /// The value as a table or a picture, if it has such a form.
    fn to_rich(&self) -> Option<Rich> {
        None
    }

    /// Prints the value in the protocol of the evcxr kernel, which looks this method up by name.
    fn evcxr_display(&self) {
        print_for_kernel(self.to_text(), self.to_rich());
    }
}

fn print_for_kernel(text: String, rich: Option<Rich>) {
    let print = |mime: &str, content: &str| {
        // The protocol has no escape, so a label that spells its marker must not end the output.
        let content = content.replace("EVCXR_", "EVCXR\u{2060}_");
        println!("EVCXR_BEGIN_CONTENT {mime}\n{content}\nEVCXR_END_CONTENT");
    };
    print("text/plain", &text);
    match rich {
        Some(Rich::Html(html)) => print("text/html", &html),
        Some(Rich::Svg(svg)) => print("image/svg+xml", &svg),
        None => {}
    }
}

/// Makes `println!("{value}")` and `{value:?}`, or one of them, print the text form of a [`Show`] type.
macro_rules! print_as_text {
    ($type:ty) => {
        $crate::display::print_as_text!($type, Display);
        $crate::display::print_as_text!($type, Debug);
    };
    ($type:ty, $format:ident) => {
        impl std::fmt::$format for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::display::Show::to_text(self))
            }
        }
    };
}
pub(crate) use print_as_text;
