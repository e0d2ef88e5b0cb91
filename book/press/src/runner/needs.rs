//! Which earlier statements of a page a cell can depend on, judged by names alone.
//!
//! A statement needs the definition of each name that it mentions, and every earlier statement
//! that mentions the same `mut` variable. When in doubt, a statement is kept.

use std::collections::{BTreeSet, HashMap};

use super::Cell;
use super::outline::{Outline, Role};
use crate::fault::Fault;

/// The cells, of which all but the last lose the statements that the last cannot depend on.
/// What is left stays on its line.
pub(super) fn of_last(cells: &[Cell]) -> Result<Vec<Cell>, Fault> {
    let mut statements = Vec::new();
    for (number, cell) in cells.iter().enumerate() {
        statements.extend(Outline::all_of(cell, number)?);
    }
    if statements.iter().any(Outline::may_hide_state) {
        return Ok(cells.to_vec());
    }
    let is_kept = kept(&statements, cells.len().saturating_sub(1));
    let mut cells = cells.to_vec();
    for (statement, _) in statements.iter().zip(is_kept).rev().filter(|(_, is_kept)| !is_kept) {
        let code = &mut cells[statement.cell].code;
        let line_ends: String = code[statement.bytes.clone()].matches('\n').collect();
        code.replace_range(statement.bytes.clone(), &line_ends);
    }
    Ok(cells)
}

/// A name, with the index of the statement that defines it.
type Definition<'a> = (usize, &'a str);

fn kept(statements: &[Outline], last_cell: usize) -> Vec<bool> {
    let uses = Vec::from_fn(statements.len(), |i| definitions(statements, i));
    let needs = |i: usize, j: usize| {
        let (this, other) = (&statements[i], &statements[j]);
        let names_it = uses[i].iter().any(|&(at, _)| at == j);
        let changed_its_variable =
            j < i && uses[i].intersection(&uses[j]).any(|&(at, name)| statements[at].varies(name));
        let completes_it = uses[j].iter().any(|&(at, name)| {
            let gives_methods = other.implements.contains(name);
            let settles_type =
                matches!(this.role, Role::Let { is_typed: false, .. }) && other.cell == this.cell;
            at == i && (gives_methods || settles_type)
        });
        names_it || changed_its_variable || completes_it
    };

    let is_always_kept = |(this, uses): (&Outline, &BTreeSet<Definition<'_>>)| {
        // Such an `impl` is of a trait, an alias or a module's type, which are never dropped.
        let extends_ambient = !this.implements.is_empty()
            && !uses.iter().any(|&(_, name)| this.implements.contains(name));
        this.cell == last_cell || this.role == Role::Ambient || extends_ambient
    };
    let mut is_kept: Vec<_> = statements.iter().zip(&uses).map(is_always_kept).collect();
    let mut pending: Vec<_> = (0..statements.len()).filter(|&i| is_kept[i]).collect();
    while let Some(i) = pending.pop() {
        for (j, is_kept) in is_kept.iter_mut().enumerate() {
            if !*is_kept && needs(i, j) {
                *is_kept = true;
                pending.push(j);
            }
        }
    }
    is_kept
}

/// What the names in statement `i` can refer to: the latest definition of each kind.
fn definitions(statements: &[Outline], i: usize) -> BTreeSet<Definition<'_>> {
    let this = &statements[i];
    let sees_variables = matches!(this.role, Role::Let { .. } | Role::Action);
    let mut latest = HashMap::new();
    for (at, other) in statements.iter().enumerate() {
        let kind = match other.role {
            Role::Let { .. } if at < i && sees_variables => None,
            Role::Item(kind) if other.cell <= this.cell => Some(kind),
            _ => continue,
        };
        for name in other.defines.intersection(&this.mentions) {
            latest.insert((kind, name.as_str()), at);
        }
    }
    latest.into_iter().map(|((_, name), at)| (at, name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fault::Place;

    fn left(codes: &[&str]) -> Vec<String> {
        let cell = |code: &&str| Cell { code: code.to_string(), place: Place::new("page", 1) };
        let cells = of_last(&codes.iter().map(cell).collect::<Vec<_>>()).unwrap();
        cells.into_iter().map(|cell| cell.code).collect()
    }

    /// Each earlier cell is marked `+` if it must stay whole, and `-` if it must go.
    #[track_caller]
    fn assert_keeps(earlier: &[&str], last: &str) {
        let codes: Vec<_> = earlier.iter().map(|cell| &cell[1..]).chain([last]).collect();
        let expected = earlier.iter().map(|cell| cell.strip_prefix('+').unwrap_or_default());
        assert_eq!(left(&codes), expected.chain([last]).collect::<Vec<_>>());
    }

    #[test]
    fn what_is_left_stays_on_its_line() {
        let first = "use a::*;\nslow(\n\"é\");\nlet n: u8 = 1;\nshow(n)";
        assert_eq!(left(&[first, "n"])[0], "use a::*;\n\n\nlet n: u8 = 1;\n");
    }

    #[test]
    fn a_name_needs_its_latest_definition() {
        assert_keeps(&["-let a: u8 = 0;", "+let a: u8 = 1;", "+let b: u8 = a;", "-f(a, b)"], "b");
        assert_keeps(&["+let a: u8 = 0;", "+let a: u8 = a + 1;"], "a");
        assert_keeps(&["-let a: u8 = slow();"], "let a = 1; a");
        assert_keeps(&["-let x: u8 = 0;", "-fn f() {}", "+fn f(x: u8) { g() } fn g() {}"], "f(1)");
        assert_keeps(&["+struct f {}", "+fn f() {}"], "f(); f {}");
        assert_keeps(&["-let mean: u8 = 0;", "+let n: u8 = 0;"], "(0..n).mean()");
    }

    #[test]
    fn macros_and_format_strings_mention_names() {
        let earlier = ["+let a: u8 = 0;", "+let w: u8 = 0;", "+let b: u8 = 0;", "-let c: u8 = 0;"];
        assert_keeps(&earlier, r#"println!("c\n{a:>w$} {}", vec![b][0])"#);
    }

    #[test]
    fn whatever_touched_a_mutable_variable_stays() {
        assert_keeps(&["+let mut r: R = new();", "+let k: u8 = 2;", "+r.skip(k)", "-f(k)"], "r");
        assert_keeps(&["+let mut r: R = new();", "+let x: X = f(&mut r);", "-r.skip()"], "x");
        assert_keeps(&["+let mut v: V = new(); let alias = &mut v; alias.push(1);"], "v");
        assert_keeps(&["+let late: u8;", "+late = 1;"], "late");
    }

    #[test]
    fn whatever_settles_a_type_stays() {
        assert_keeps(&["+let x = 0.1; let y: String = x.to_string(); takes_f32(x);"], "y");
        assert_keeps(&["+let v: Vec<_> = vec![0.1]; takes_f32(v[0]);"], "v");
    }

    #[test]
    fn a_type_keeps_its_methods() {
        let earlier =
            ["+struct A;", "+impl Show for A {}", "-struct B;", "-impl B { fn f(a: A) {} }"];
        assert_keeps(&earlier, "A");
        assert_keeps(&["+trait T { fn t(&self) {} }", "+impl T for f64 {}"], "1.0.t()");
        assert_keeps(&["+struct A;", "+type B = A;", "+{ impl B { fn f() {} } }"], "A::f()");
    }

    #[test]
    fn with_hidden_state_everything_stays() {
        assert_keeps(&["+let c: RefCell<u8> = 0.into();", "+c.replace(1)"], "c");
        assert_keeps(&["+static N: AtomicU8 = new(); fn f() { N.add(1) }", "+f()"], "N");
        assert_keeps(&["+figure.save(\"a.svg\")?"], "std::fs::read(\"a.svg\")?");
    }
}
