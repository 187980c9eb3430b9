//! The report for CI servers.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use halfmove_suite::Outcome;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::findings::{Case, Findings, describe};
use crate::console::printable;
use crate::output;

/// The report's file, tried before the counting so that a bad path costs no time. An earlier
/// report stays until this one is whole.
pub struct Output {
    path: PathBuf,
    /// The reader of a pipe would take its closing for the report's end.
    file: Option<File>,
    is_placeholder: bool,
}

impl Output {
    pub fn create(path: &Path) -> Result<Output> {
        ensure!(path != "-", "--junit needs a file: standard output is for the results");
        if let file @ Some(_) = output::standard_stream(path) {
            return Ok(Output { path: path.to_owned(), file, is_placeholder: false });
        }
        // `verify --junit a.epd b.epd` is an easy slip, and would destroy a.epd.
        output::ensure_kind(path, "--junit", "JUnit report", is_report)?;
        let is_placeholder = path.symlink_metadata().is_err();
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Output {
            path: path.to_owned(),
            file: (!path.is_file()).then_some(file),
            is_placeholder,
        })
    }

    pub fn write(mut self, findings: &Findings) -> Result<()> {
        let mut xml = Vec::new();
        report(findings).serialize(&mut xml)?;
        match &mut self.file {
            Some(device) => device
                .write_all(&xml)
                .with_context(|| format!("cannot write {}", self.path.display()))?,
            None => output::replace(&[(&self.path, xml)])?,
        }
        self.is_placeholder = false;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.is_placeholder {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether the first element is `testsuites` or `testsuite`.
fn is_report(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut parts = text.trim_start_matches('\u{feff}').trim_start().split('<');
    parts.next() == Some("")
        && parts
            .find(|tag| !tag.starts_with(['?', '!']))
            .is_some_and(|tag| tag.starts_with("testsuite"))
}

fn report(findings: &Findings) -> Report {
    let (mut report, mut times) = (Report::new("halfmove verify"), findings.report.times.iter());
    report.set_time(findings.elapsed);
    for (name, cases) in &findings.suites {
        let mut suite = TestSuite::new(in_xml(name));
        suite.add_test_cases(
            cases.iter().zip(&mut times).map(|(case, &time)| test_case(case, time)),
        );
        suite.set_time(suite.test_cases.iter().filter_map(|case| case.time).sum());
        report.add_test_suite(suite);
    }
    report
}

fn test_case(case: &Case, time: Duration) -> TestCase {
    let (file, line, fen) = (in_xml(case.file), case.test.line, case.test.fen());
    let failures: Vec<String> =
        case.failures().map(|(count, outcome)| in_xml(&describe(count, outcome))).collect();
    let mut status = TestCaseStatus::success();
    if let Some(first) = failures.first() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status
            .set_message(first)
            .set_description(format!("{file}:{line}\n{fen}\n{}", failures.join("\n")));
    } else if let Some(reason) = skip_reason(case) {
        status = TestCaseStatus::skipped();
        status.set_message(in_xml(&reason));
    }
    // Names may repeat, and CI servers merge cases that share one.
    let name = in_xml(case.test.name.as_deref().unwrap_or(fen));
    let mut test = TestCase::new(format!("{name} (line {line})"), status);
    test.set_classname(&file).set_time(time);
    test.extra.extend([("file".into(), file.into()), ("line".into(), line.to_string().into())]);
    test
}

/// A position that was interrupted, or of which nothing was checked, has not passed.
fn skip_reason(case: &Case) -> Option<String> {
    let is_untouched = !case.outcomes.iter().any(Outcome::is_checked);
    let (count, outcome) =
        case.counts().find(|(_, outcome)| is_untouched || **outcome == Outcome::Unanswered)?;
    Some(describe(count, outcome))
}

/// XML has no way to write controls, or these two.
fn in_xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
