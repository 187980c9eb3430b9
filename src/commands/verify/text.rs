//! The report for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use halfmove_suite::Outcome;

use super::findings::{Case, Findings, describe};
use crate::console::{self, amount, grouped};

/// One bug fails thousands of positions, and the first few tell as much as all of them.
const MAX_POSITIONS_SHOWN: usize = 20;

const FAILED: Style = AnsiColor::Red.on_default().bold();
const PASSED: Style = AnsiColor::Green.on_default().bold();

pub fn print(findings: &Findings) -> io::Result<()> {
    let mut out = console::stdout().lock();
    let failing: Vec<&Case> = findings.cases().filter(|case| case.has_failed()).collect();
    for case in failing.iter().take(MAX_POSITIONS_SHOWN) {
        write_failure(&mut out, &format!("{FAILED}FAILED{FAILED:#}"), case)?;
    }
    if let Some(more @ 1..) = failing.len().checked_sub(MAX_POSITIONS_SHOWN) {
        writeln!(
            out,
            "... and {}, which --json and --junit list\n",
            amount(more, "more failing position")
        )?;
    }
    for case in findings.unreachable.iter().take(MAX_POSITIONS_SHOWN) {
        write_failure(&mut out, "UNREACHABLE", case)?;
    }
    for (name, cases) in &findings.suites {
        write_summary(&mut out, name, cases)?;
    }

    let passed =
        findings.cases().flat_map(Case::counts).filter(|(_, outcome)| **outcome == Outcome::Passed);
    let nodes = passed.fold(0, |sum: u128, (count, _)| sum.saturating_add(count.nodes));
    console::note(format_args!(
        "{} confirmed in {:.2} s",
        amount(nodes, "node"),
        findings.elapsed.as_secs_f64()
    ));
    Ok(())
}

fn write_failure(out: &mut impl Write, label: &str, case: &Case) -> io::Result<()> {
    let line = case.failures().next().map_or(case.test.line, |(count, _)| count.line);
    let name = case.test.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    writeln!(out, "{label} {}:{line}{name}\n  {}", case.file, case.test.fen())?;
    for (count, outcome) in case.failures() {
        writeln!(out, "  {}", describe(count, outcome).replace('\n', "\n    "))?;
    }
    writeln!(out)
}

fn write_summary(out: &mut impl Write, name: &str, cases: &[Case]) -> io::Result<()> {
    let (mut checked, mut failed, mut skipped) = (0, 0, BTreeMap::new());
    for (count, outcome) in cases.iter().flat_map(Case::counts) {
        if outcome.is_checked() {
            checked += 1;
            failed += usize::from(outcome.is_failure());
        } else {
            *skipped.entry(describe(count, outcome)).or_insert(0_u64) += 1;
        }
    }
    write!(
        out,
        "{name}: {}, {} checked",
        amount(cases.len(), "position"),
        amount(checked, "count")
    )?;
    if failed > 0 {
        write!(out, ", {FAILED}{} failed{FAILED:#}", grouped(failed as u64))?;
    } else if checked > 0 {
        write!(out, ", {PASSED}none failed{PASSED:#}")?;
    }
    for (reason, number) in skipped {
        write!(out, "; {} skipped ({reason})", grouped(number))?;
    }
    writeln!(out)
}
