//! `halfmove tune`.

use std::path::Path;

use crate::mock;
use crate::support::{Run, halfmove_with_input};

fn tune(words: &str, job: &Path, flags: &str) -> Run {
    let engine = mock::command(words);
    let mut args = vec!["tune", "--engine", &engine, "--job", job.to_str().unwrap()];
    args.extend("--depth 1 --book - --games 40".split(' ').chain(flags.split_whitespace()));
    halfmove_with_input(&args, (0..20).map(halfmove_mock::line).collect::<String>())
}

#[test]
fn the_values_are_printed_charted_and_kept() {
    let job = tempfile::tempdir().unwrap();
    let result = tune("tuned", job.path(), "--json").json();
    assert_eq!(Vec::from_iter(result["values"].as_object().unwrap().keys()), ["X", "Y"]);
    let text = |name| std::fs::read_to_string(job.path().join(name)).unwrap();
    assert!(text("values.csv").starts_with("games,\"X\",\"Y\"\n0,50,50\n2,"));
    assert_eq!(
        (text("values.csv").lines().count(), text("values.svg").matches("<polyline").count()),
        (22, 2)
    );

    let again = tune("tuned", job.path(), "--json");
    assert!(again.json() == result && again.stderr.contains("40 of 40 games"), "{again:?}");
    tune("tuned", job.path(), "--param X").assert_refused("begun with parameter 2: Y, int");
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (job, list) = (folder.path().join("job"), folder.path().join("list"));
    for (flags, cause) in [
        ("--param Z", "no option \"Z\""),
        ("--param X=5,0", "expected NAME or NAME=START,MIN,MAX"),
        ("--param X=5,0,101", "only from 0 to 100"),
        ("--param X=5,6,9", "needs a START between"),
        ("--param X --option x=3", "X is given twice"),
        ("--param Ponder", "not a number"),
        ("--rate nan", "a rate above 0"),
    ] {
        tune("tuned", &job, flags).assert_refused(cause);
    }
    std::fs::write(&list, "X, int, 50, 0, 100, 5, 0.002\r\n\r\nY, 50\r\n").unwrap();
    tune("tuned", &job, &format!("--params {}", list.display())).assert_refused("line 3: expected");
    tune("first", &job, "").assert_refused("nothing to tune");
    tune("tuned crash", &job, "").assert_refused("20 forfeits in a row");
}
