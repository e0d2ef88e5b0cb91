//! The graders, on functions written as readers write them.

use mathia::prelude::*;

type Matrix = DMatrix<f64>;
type Vector = DVector<f64>;

/// Puts a grader through its paces. `$reader` takes a last argument that names a slip to make, by
/// some words of its diagnosis. With "", or any of the `right` variants, it is correct.
macro_rules! examine {
    (
        $grader:ident, $reader:ident($($argument:ident),+), constant: $constant:expr,
        right: [$($variant:literal),*], slips: [$($slip:literal),+ $(,)?] $(,)?
    ) => {{
        $grader(|$($argument),+| $reader($($argument),+, ""))?.must_pass()?;
        let stub = $grader(|$($argument),+| { let _ = ($($argument,)+); todo!() })?;
        assert_eq!((stub.progress(), stub.slips()), (Progress::NotStarted, &[][..]));
        let constant = $grader(|$($argument),+| { let _ = ($($argument,)+); Ok($constant) })?;
        assert_eq!((constant.progress(), constant.slips()), (Progress::NotYet, &[][..]));
        macro_rules! graded {
            ($how:literal) => { $grader(|$($argument),+| $reader($($argument),+, $how))? };
        }
        $(graded!($variant).must_pass()?;)*
        let faults = [$(crate::misdiagnosis($slip, &graded!($slip))),+].concat();
        assert!(faults.is_empty(), "{faults}");
        Ok(())
    }};
}

mod chapters_1_to_4;
mod chapters_5_to_8;
mod marking;

/// Empty if the grade has this diagnosis and no other. What follows a `/` tells apart two ways to
/// make the same slip.
fn misdiagnosis(slip: &str, grade: &Grade) -> String {
    let words = slip.split(" / ").next().unwrap();
    match grade.slips() {
        [only] if only.contains(words) => String::new(),
        _ => format!("\nFor {slip:?}:\n{grade}\n"),
    }
}

fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}
