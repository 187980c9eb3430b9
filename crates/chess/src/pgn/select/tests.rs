//! Threads, chunks and skipping beside one plain reader.

use std::convert::Infallible;
use std::io::{self, Read};

use super::{Found, Selection};
use crate::pgn::Reader;

const SOUND: [&str; 16] = [
    "[Event \"a\"]\n[White \"A\"]\n\n1. e4 {[%clk 0:01:00]} e5 (1... c5! {or} (1... e6 1-0)) 1-0\n\n",
    "[Event \"a\"]\n[Variant \"FRC\"]\n\n{ a } 1. f3! { b } {c} e5 2. g4 $4 Qh4# 0-1 {d}\n\n",
    "[Event \"a\"]\n[Variant \"Standard\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 9\"]\n\n$1 9. O-O {a} $2 *\n\n",
    "[Event \"b\"]\n[Result \"0-1\"]\n1. d4 {two\nlines}\n1... d5 2. c4 0-1 {resigned}\n",
    "[Event \"b\"]\n[Result \"1-0\"]\n\n1. d4 d5 ; not 1-0\n\n",
    "[Event \"b\"]\n\n1. f4 e5\n\n1. c4 c5 *\n\n",
    "[Event \"b\"]\n[Result \"+/-\"]\n\n+/-\n\n1. h4 *\n\n",
    "[Event \"b\"]\n\n1. e4 +-- e5 2. Nf3 1/2-0\n\n",
    "[Event \"b\"]\n\n1. 5254 5755\n1. a4 *\n\n",
    "[Event \"b\"]\n\n1. g3 g6\n\nThe second round\n\n[Event \"a\"]\n\n1. b3 *\n\n",
    "[Event \"a\"]\n1. a3 *\n{On the next game}\nThe match ended 1-0\n[Event \"a\"]\n1. h3 *\n\n",
    "[Site \"s\"]\n\n[Event \"a\"]\n\n1. Nf3 -- 2. g3 *\n\n",
    "[Event \"a\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 9\"]\n\n9. O-O *\n\n",
    "{Before} [Event \"a\"]\n\n1. e4 ({why} 1. d4) ({aside}) 1... e5 1/2-1/2\n\n",
    "[Event \"b\"]\n\n{Only a comment} *\n\n",
    "[Event \"a\"]\r\n[White \"Réti\"]\r\n\r\n1. Nf3 1-0\r\n\r\n",
];
const FAULTY: [&str; 5] = [
    "[Event \"a\"]\n\n1. e4 e4 1-0\n\n",
    "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 {open 1-0\n\n",
    "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 (1. d4 1-0\n\n",
    "[Event \"a\n[Site \"s\"]\n\n1. e4 *\n\n",
    "[Event \"a\"]\n[Variant \"Atomic\"]\n\n1. e4 *\n\n",
];

fn mixture(seed: u64, kinds: &[&str]) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..40).map(|_| *random.choice(kinds).unwrap()).collect()
}

fn selected(mut selection: Selection, source: impl Read, chunk_bytes: usize) -> Vec<String> {
    let mut visits = Vec::new();
    let Ok(()) =
        selection.run_in_chunks::<_, Infallible>(source, chunk_bytes, Found::to_pgn, |visit| {
            let game = visit.game.map_err(|error| error.to_string());
            let warnings = if game == Ok(None) { Vec::new() } else { visit.warnings };
            visits.push(format!("{} {} {warnings:?} {game:?}", visit.number, visit.line));
            Ok(())
        });
    visits
}

fn plainly(source: impl Read, event: Option<&str>) -> Vec<String> {
    let (mut reader, mut visits) = (Reader::new(source), Vec::new());
    while let Some(tree) = reader.next() {
        let kept = tree.map(|tree| {
            (event.is_none() || tree.tags.get("Event") == event).then(|| tree.to_string())
        });
        let game = kept.map_err(|error| error.to_string());
        let warnings = if game == Ok(None) { &[] } else { reader.warnings() };
        visits.push(format!(
            "{} {} {warnings:?} {game:?}",
            reader.game_number(),
            reader.game_line()
        ));
    }
    visits
}

#[test]
fn any_number_of_threads_reads_as_one_reader_does() {
    for seed in 0..600 {
        let mut text = mixture(seed, &[&SOUND[..], &FAULTY].concat()).into_bytes();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..seed % 3 * 15 {
            let (at, donor) = (random.usize(..text.len()), text[random.usize(..text.len())]);
            text.splice(at..at + random.usize(..2), random.bool().then_some(donor));
        }
        let selection = Selection { threads: seed as usize % 4, ..Selection::default() };
        let found = selected(selection, &text[..], 50 + 7 * (seed % 150) as usize);
        assert_eq!(found, plainly(&text[..], None), "seed {seed}");
    }
}

#[test]
fn a_skipped_game_ends_where_a_read_one_does() {
    for seed in 0..50 {
        let text = mixture(seed, &SOUND);
        let tests = vec!["Event=a".parse().unwrap()];
        let selection = Selection { tests, threads: seed as usize % 3, ..Selection::default() };
        let found = selected(selection, text.as_bytes(), 300);
        assert_eq!(found, plainly(text.as_bytes(), Some("a")), "seed {seed}");
    }
}

#[test]
fn failing_input_ends_the_run_after_the_whole_games() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let text = SOUND[0].repeat(30) + "[Event \"a\"]\n\n1. e4";
    let source = || text.as_bytes().chain(Failing);
    let found = selected(Selection { threads: 2, ..Selection::default() }, source(), 500);
    assert!(found.len() == 31 && found[30].contains("the disk is gone"), "{found:?}");
    assert_eq!(found, plainly(source(), None));
}

#[test]
fn usual_files_are_cut_into_chunks() {
    let text = SOUND[0].repeat(100);
    assert!(super::Chunks::new(text.as_bytes(), 1000).count() >= text.len() / 1000);
}
