//! The ways to get an expression wrong. Each keeps its type, so that every mutant compiles.

use quote::{ToTokens, format_ident};
use syn::{BinOp, Expr, ExprBinary, ExprMethodCall, Item, Lit, Member, UnOp, parse_quote};

/// Methods and fields that can stand for each other.
const PAIRS: [[&str; 2]; 9] = [
    ["all", "any"],
    ["min", "max"],
    ["find", "rfind"],
    ["is_some", "is_none"],
    ["is_some_and", "is_none_or"],
    ["is_ascii_uppercase", "is_ascii_lowercase"],
    ["to_ascii_uppercase", "to_ascii_lowercase"],
    ["file", "rank"],
    ["from", "to"],
];

/// Methods whose argument is a condition.
pub const PREDICATES: [&str; 8] =
    ["filter", "retain", "find", "rfind", "position", "take_if", "is_some_and", "all"];

pub fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

/// What the source declares.
#[derive(Default)]
pub struct Names {
    /// The paths of each enum's variants that have no fields.
    enums: Vec<Vec<String>>,
    /// Each constant's name and type.
    constants: Vec<(String, String)>,
    /// The methods that return nothing.
    procedures: Vec<String>,
}

impl Names {
    pub fn learn(&mut self, item: &Item) {
        match item {
            Item::Enum(it) => {
                let plain = it.variants.iter().filter(|variant| variant.fields.is_empty());
                self.enums
                    .push(plain.map(|one| format!("{} :: {}", it.ident, one.ident)).collect());
            }
            Item::Const(it) => self.constants.push((it.ident.to_string(), text(&it.ty))),
            Item::Impl(it) => {
                for item in &it.items {
                    if let syn::ImplItem::Fn(method) = item
                        && matches!(method.sig.output, syn::ReturnType::Default)
                    {
                        self.procedures.push(method.sig.ident.to_string());
                    }
                }
            }
            _ => {}
        }
    }

    pub fn is_constant(&self, path: &str) -> bool {
        self.constants.iter().any(|(name, _)| name == path)
    }

    /// Whether this is done only for its effect.
    pub fn is_command(&self, expr: &Expr) -> bool {
        match expr {
            Expr::MethodCall(call) => self.procedures.contains(&call.method.to_string()),
            _ => matches!(expr, Expr::Assign(_)),
        }
    }

    /// The wrong forms of `expr` itself, leaving its parts as they are.
    pub fn variants(&self, expr: &Expr) -> Vec<Expr> {
        match expr {
            Expr::Binary(it) => binary(it),
            Expr::Unary(it) if !matches!(it.op, UnOp::Deref(_)) => vec![(*it.expr).clone()],
            Expr::Lit(syn::ExprLit { lit: Lit::Int(it), .. }) => {
                let value: u64 = it.base10_parse().expect("the source compiles");
                let near = [Some(value + 1), value.checked_sub(1)].into_iter().flatten();
                near.map(|it| parse(&it.to_string())).collect()
            }
            Expr::MethodCall(it) => method(it).into_iter().collect(),
            Expr::Field(it) => {
                let other = partner(&text(&it.member)).map(Member::Named);
                other
                    .map(|member| Expr::Field(syn::ExprField { member, ..it.clone() }))
                    .into_iter()
                    .collect()
            }
            Expr::Path(it) => self.neighbours(&text(it)).iter().map(|it| parse(it)).collect(),
            _ => Vec::new(),
        }
    }

    /// The variants before and after this one, or the other constants of its type.
    fn neighbours(&self, path: &str) -> Vec<String> {
        if let Some((_, kind)) = self.constants.iter().find(|(name, _)| name == path) {
            let others = self.constants.iter().filter(|other| other.1 == *kind && other.0 != path);
            return others.map(|(name, _)| format!("*crate::{name}")).collect();
        }
        let mut near = Vec::new();
        for all in &self.enums {
            if let Some(index) = all.iter().position(|variant| variant == path) {
                near.extend([1, all.len() - 1].map(|step| all[(index + step) % all.len()].clone()));
            }
        }
        near.dedup();
        near
    }
}

fn parse(source: &str) -> Expr {
    syn::parse_str(source).expect("it is a path or a number")
}

fn partner(name: &str) -> Option<syn::Ident> {
    let pair = PAIRS.iter().find(|pair| pair.contains(&name))?;
    Some(format_ident!("{}", pair[usize::from(pair[0] == name)]))
}

fn method(call: &ExprMethodCall) -> Option<Expr> {
    // A colour's `rank` has an argument, and no `file` to match.
    let is_lone = call.method == "rank" && !call.args.is_empty();
    let method = partner(&call.method.to_string()).filter(|_| !is_lone)?;
    Some(Expr::MethodCall(ExprMethodCall { method, ..call.clone() }))
}

fn binary(expr: &ExprBinary) -> Vec<Expr> {
    let others: &[&str] = match text(&expr.op).as_str() {
        "==" => &["!="],
        "!=" => &["=="],
        "<" => &["<=", ">"],
        ">" => &[">=", "<"],
        "<=" => &["<", ">="],
        ">=" => &[">", "<="],
        "&&" => &["||"],
        "||" => &["&&"],
        "+" => &["-", "*"],
        "-" => &["+", "/"],
        "*" => &["+", "/"],
        "/" => &["%", "*"],
        "%" => &["/", "+"],
        _ => &[],
    };
    let with =
        |op| ExprBinary { op: syn::parse_str(op).expect("it is an operator"), ..expr.clone() };
    let mut variants: Vec<Expr> = others.iter().map(|op| Expr::Binary(with(op))).collect();
    if matches!(expr.op, BinOp::And(_) | BinOp::Or(_)) {
        variants.extend([(*expr.left).clone(), (*expr.right).clone()]);
    }
    variants
}

pub fn truths() -> Vec<Expr> {
    vec![parse_quote!(true), parse_quote!(false)]
}
