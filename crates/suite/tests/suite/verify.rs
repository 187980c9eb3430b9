//! Verification, with the real counter and with one that misbehaves.

use halfmove_chess::CastlingMode;
use halfmove_perft::{Options, Perft};
use halfmove_suite::{Answer, Counter, Format, Outcome, Request, fill_gaps, verify};

use crate::{parse, perft, written};

#[test]
fn each_count_gets_its_own_outcome() {
    let mut tests = parse("startpos ;D1 20 ;D2 401 ;D3 8902 ;D7 1\nstartpos ;D0 1");
    let mut fractions = Vec::new();
    let report =
        verify(&mut tests, &perft(), Some(3), |progress| fractions.push(progress.fraction))
            .unwrap();
    assert_eq!(
        report.outcomes[0],
        [Outcome::Passed, Outcome::Differs(400), Outcome::Passed, Outcome::TooDeep]
    );
    assert_eq!((report.checked(), report.failed(), report.skipped()), (4, 1, 1));
    assert!(fractions.is_sorted() && fractions.len() == 4 && fractions[3] > 0.999, "{fractions:?}");
}

#[test]
fn the_counts_decide_an_ambiguous_castling_field() {
    // With the king on d1, `K` is Chess960 castling, or else a stale right.
    for (moves, mode, failed) in [
        (16, CastlingMode::Chess960, 0),
        (15, CastlingMode::Standard, 0),
        (14, CastlingMode::Chess960, 1),
    ] {
        let mut tests = parse(&format!("4k3/8/8/8/8/8/8/3K3R w K - ;D1 {moves}"));
        let report = verify(&mut tests, &perft(), None, |_| {}).unwrap();
        assert_eq!((tests[0].mode(), report.failed()), (mode, failed));
    }
}

#[test]
fn the_counts_also_decide_how_gaps_are_filled() {
    let without_right = "4k3/8/8/8/8/8/8/3K3R w - - 0 1";
    let leaves = halfmove_perft::count(&without_right.parse().unwrap(), 2).unwrap();
    let mut tests = parse(&format!("4k3/8/8/8/8/8/8/3K3R w K - ;D2 {leaves}"));
    fill_gaps(&mut tests, &perft(), |_| {}).unwrap();
    assert_eq!(written(&tests, Format::Epd), format!("{without_right} ;D1 15 ;D2 {leaves}\n"));
}

#[test]
fn a_mistyped_depth_fails_without_being_counted() {
    let report = verify(&mut parse("startpos ;D60 119060324"), &perft(), None, |_| {}).unwrap();
    assert!(
        matches!(&report.outcomes[0][0], Outcome::Fault(reason) if reason.contains("is the depth right"))
    );
}

#[test]
fn a_stopped_counter_gives_an_interrupted_report() {
    let options = Options::default();
    options.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    let report =
        verify(&mut parse("startpos ;D8 84998978956"), &Perft::new(options).unwrap(), None, |_| {})
            .unwrap();
    assert!(report.is_interrupted() && report.checked() == 0);
}

struct Unreliable;

impl Counter for Unreliable {
    type Error = std::convert::Infallible;

    fn count_each(
        &self,
        requests: &[Request],
        report: &mut (dyn FnMut(usize, Answer) + Send),
    ) -> Result<(), Self::Error> {
        for (index, request) in requests.iter().enumerate().rev() {
            let answer = match request.depth {
                1 => Answer::Nodes(20),
                2 => Answer::Fault("crashed".into()),
                _ => Answer::Skipped("too slow".into()),
            };
            report(index, answer);
        }
        Ok(())
    }
}

#[test]
fn another_counter_may_fail_or_skip() {
    let report = verify(&mut parse("startpos,20,400,8902"), &Unreliable, None, |_| {}).unwrap();
    assert_eq!(
        report.outcomes,
        [[Outcome::Passed, Outcome::Fault("crashed".into()), Outcome::Skipped("too slow".into())]]
    );
    assert_eq!((report.checked(), report.failed(), report.is_interrupted()), (2, 1, false));
}

#[test]
fn skipped_work_is_left_out_of_the_progress() {
    let (mut tests, mut fractions) = (parse("startpos ;D1 20 ;D6 119060324"), Vec::new());
    verify(&mut tests, &Unreliable, None, |progress| fractions.push(progress.fraction)).unwrap();
    assert_eq!(fractions, [0.0, 1.0]);
}

#[test]
fn counts_past_the_first_batch_keep_their_places() {
    let mut tests = parse("startpos ;D1 20");
    tests.resize(70_000, tests[0].clone());
    tests[69_000].counts[0].nodes = 21;
    let report = verify(&mut tests, &perft(), None, |_| {}).unwrap();
    assert_eq!((report.checked(), report.failed()), (70_000, 1));
    assert_eq!(report.outcomes[69_000], [Outcome::Differs(20)]);
}
