//! Rewrites the reference generator so that it holds every mutant, each behind `on(number)`.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Stmt, parse_quote};

use crate::rules::{Names, PREDICATES, text, truths};

/// No count reads the move counters, so code that names them is left alone.
const COUNTERS: [&str; 3] = ["clock", "number", "counter"];

pub struct Mutant {
    /// Where it is, and what it changes.
    pub name: String,
    /// The mutants of the same expression and of its parts, which this one can hide.
    pub family: Range<usize>,
}

/// A file's name and its text.
type Source = (String, String);

/// The rewritten files, and the mutants by number.
pub fn rewrite(folder: &Path) -> Result<(Vec<Source>, Vec<Mutant>)> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        files.push((name, syn::parse_file(&fs::read_to_string(entry.path())?)?));
    }
    files.sort_by(|one, other| one.0.cmp(&other.0));
    let mut mutator = Mutator::default();
    files.iter().flat_map(|(_, file)| &file.items).for_each(|item| mutator.names.learn(item));
    let mut sources = Vec::new();
    for (name, mut file) in files {
        mutator.file.clone_from(&name);
        mutator.visit_file_mut(&mut file);
        sources.push((name, text(&file)));
    }
    Ok((sources, mutator.mutants))
}

#[derive(Default)]
struct Mutator {
    names: Names,
    file: String,
    mutants: Vec<Mutant>,
}

/// An expression as it was before its parts were rewritten.
struct Site {
    span: Span,
    source: String,
    first_mutant: usize,
}

impl Mutator {
    fn site(&self, expr: &Expr) -> Site {
        Site { span: expr.span(), source: text(expr), first_mutant: self.mutants.len() }
    }

    /// Numbers a mutant for each change, and gives their switches.
    fn switches(&mut self, site: &Site, changes: Vec<String>) -> Vec<Expr> {
        let (start, end) = (site.span.start(), self.mutants.len() + changes.len());
        let place = format!("{}:{}:{}", self.file, start.line, start.column + 1);
        let switch = |change| {
            let (number, name) =
                (self.mutants.len(), format!("{place}: {} => {change}", site.source));
            self.mutants.push(Mutant { name, family: site.first_mutant..end });
            parse_quote!(crate::on(#number))
        };
        changes.into_iter().map(switch).collect()
    }

    fn branch(&mut self, site: &Site, expr: &mut Expr, changes: Vec<String>, variants: Vec<Expr>) {
        for (switch, variant) in self.switches(site, changes).into_iter().zip(variants) {
            *expr = parse_quote!((if #switch { #variant } else { #expr }));
        }
    }

    fn condition(&mut self, expr: &mut Expr) {
        let site = self.site(expr);
        self.visit_expr_mut(expr);
        if !site.source.starts_with("let ") {
            self.branch(&site, expr, truths().iter().map(text).collect(), truths());
        }
    }

    fn command(&mut self, expr: &mut Expr) {
        let site = self.site(expr);
        self.visit_expr_mut(expr);
        let switch = &self.switches(&site, vec!["left out".to_owned()])[0];
        *expr = parse_quote!(if !#switch { #expr; });
    }

    fn arguments(&mut self, call: &mut syn::ExprMethodCall) {
        let method = call.method.to_string();
        for argument in &mut call.args {
            match argument {
                Expr::Closure(it) if PREDICATES.contains(&method.as_str()) => {
                    self.condition(&mut it.body)
                }
                _ if method == "chain" => {
                    let site = self.site(argument);
                    self.visit_expr_mut(argument);
                    let switch = &self.switches(&site, vec!["left out".to_owned()])[0];
                    *argument =
                        parse_quote!(IntoIterator::into_iter(#argument).filter(|_| !#switch));
                }
                _ => self.visit_expr_mut(argument),
            }
        }
    }
}

fn names_counter(source: &str) -> bool {
    COUNTERS.iter().any(|word| source.contains(word))
}

impl VisitMut for Mutator {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let site = self.site(expr);
        let changes = self.names.variants(expr).iter().map(text).collect();
        match expr {
            Expr::If(it) => {
                self.condition(&mut it.cond);
                self.visit_block_mut(&mut it.then_branch);
                it.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
            }
            Expr::MethodCall(it) => {
                self.visit_expr_mut(&mut it.receiver);
                self.arguments(it);
            }
            Expr::Repeat(it) => self.visit_expr_mut(&mut it.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        let variants = self.names.variants(expr);
        if self.names.is_constant(&site.source) {
            *expr = parse_quote!((*#expr));
        }
        if let Expr::While(it) = expr {
            // A mutant that loops for ever is exposed, and need not be waited for.
            it.body.stmts.insert(
                0,
                parse_quote!({
                    turns += 1;
                    assert!(turns < 1000);
                }),
            );
            *expr = parse_quote!({ let mut turns = 0u32; #it });
        }
        self.branch(&site, expr, changes, variants);
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        let source = text(stmt);
        // A block may name a counter in one statement of many, or a struct in one field.
        if names_counter(&source) && !source.contains("Board {") && source.matches(';').count() <= 1
        {
            return;
        }
        match stmt {
            Stmt::Expr(expr, Some(_)) if !matches!(expr, Expr::Return(_)) => self.command(expr),
            _ => visit_mut::visit_stmt_mut(self, stmt),
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        if self.names.is_command(&arm.body) {
            self.command(&mut arm.body);
        } else {
            self.visit_expr_mut(&mut arm.body);
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        if !names_counter(&text(&field.member)) {
            self.visit_expr_mut(&mut field.expr);
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        visit_mut::visit_item_mut(self, item);
        if let Item::Const(syn::ItemConst { vis, ident, ty, expr, .. }) = item {
            *item = parse_quote!(crate::constant!(#vis #ident: #ty = #expr););
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        signature.constness = None;
    }

    // These must stay constant.
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
    fn visit_impl_item_const_mut(&mut self, _: &mut syn::ImplItemConst) {}
    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
