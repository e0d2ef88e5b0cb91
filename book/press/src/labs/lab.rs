//! A lab, read from its cell: one function, whose parameters are the controls, and one call of it.

use syn::spanned::Spanned;
use syn::{Expr, ExprCall, FnArg, Item, Stmt};

use super::slider::Slider;
use crate::fault::{Fault, Place};
use crate::page::{Block, Node};
use crate::runner::Cell;

const SHAPE: &str = "a lab ends with a cell that holds a `fn` and one call of it, as in `f(1.0)?`";

pub struct Lab {
    pub id: String,
    pub place: Place,
    /// The code before the call.
    pub items: String,
    pub function: String,
    pub parameters: Vec<Parameter>,
}

pub enum Parameter {
    Number(Slider),
    Count(Slider),
    Switch {
        label: String,
        is_on: bool,
    },
    /// A matrix, with the expression that gives it. The press computes it, and the page loads it.
    Data(String),
}

impl Lab {
    pub fn of(block: &Block) -> Result<Self, Fault> {
        match block.nodes.last() {
            Some(Node::Cell(cell)) => Self::parse(&block.id, cell),
            _ => Err(block.place.fault(SHAPE)),
        }
    }

    pub(super) fn parse(id: &str, cell: &Cell) -> Result<Self, Fault> {
        let misshapen = || cell.place.fault(SHAPE);
        let statements = cell.parse()?;
        let (last, items) = statements.split_last().ok_or_else(misshapen)?;
        let call = call_in(last).ok_or_else(misshapen)?;
        let function = cell.code[call.func.span().byte_range()].to_owned();
        let signature = items.iter().find_map(|statement| match statement {
            Stmt::Item(Item::Fn(item)) if item.sig.ident == function => Some(&item.sig),
            _ => None,
        });
        let signature = signature.ok_or_else(misshapen)?;
        let has_items_only = items.iter().all(|statement| matches!(statement, Stmt::Item(_)));
        if !has_items_only || signature.inputs.len() != call.args.len() {
            return Err(misshapen());
        }
        let parameters = signature.inputs.iter().zip(&call.args).map(|(input, argument)| {
            let place = cell.place.within(&cell.code, input.span().byte_range().start);
            Parameter::parse(&cell.code, input, argument).map_err(|why| place.fault(why))
        });
        let parameters = parameters.collect::<Result<Vec<_>, _>>()?;
        if parameters.iter().filter(|p| matches!(p, Parameter::Data(_))).count() > 1 {
            return Err(cell.place.fault("a lab takes one matrix at most"));
        }
        Ok(Self {
            id: id.to_owned(),
            place: cell.place.clone(),
            items: cell.code[..last.span().byte_range().start].to_owned(),
            function,
            parameters,
        })
    }

    pub fn data(&self) -> Option<&str> {
        self.parameters.iter().find_map(|parameter| match parameter {
            Parameter::Data(expression) => Some(expression.as_str()),
            _ => None,
        })
    }
}

fn call_in(statement: &Stmt) -> Option<&ExprCall> {
    let Stmt::Expr(Expr::Try(tried), None) = statement else { return None };
    if let Expr::Call(call) = &*tried.expr { Some(call) } else { None }
}

impl Parameter {
    fn parse(code: &str, input: &FnArg, argument: &Expr) -> Result<Self, String> {
        let FnArg::Typed(input) = input else { return Err(SHAPE.into()) };
        let (kind, value) = (input.ty.span().byte_range(), &code[argument.span().byte_range()]);
        let rest_of_line = code[kind.end..].lines().next().unwrap_or_default();
        let comment = || match rest_of_line.split_once("//") {
            Some((_, comment)) => Ok(comment.trim()),
            None => Err("this parameter needs a comment after it, to label its control"),
        };
        match &code[kind.clone()] {
            "f64" => Slider::parse(comment()?, value).map(Self::Number),
            "usize" => Slider::parse(comment()?, value)?.of_whole_numbers().map(Self::Count),
            "bool" => Ok(Self::Switch {
                label: comment()?.to_owned(),
                is_on: value.parse().map_err(|_| format!("`{value}` must be `true` or `false`"))?,
            }),
            "&DMatrix<f64>" => Ok(Self::Data(value.to_owned())),
            other => {
                Err(format!("a lab takes `f64`, `usize`, `bool` or `&DMatrix<f64>`, not `{other}`"))
            }
        }
    }
}
