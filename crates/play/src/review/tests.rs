use halfmove_chess::pgn::{GameTree, NodeId, Reader};
use halfmove_engine::Options;
use halfmove_engine::Score::{Centipawns, Mate, Mated};

use super::*;

fn tree(pgn: &str) -> GameTree {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn review(tree: &GameTree, control: &Control, progress: impl FnMut(usize)) -> Option<Review> {
    let mut engine = Engine::new(Options::default()).unwrap();
    Review::run(&tree.to_game().unwrap(), &mut engine, &Limits::nodes(5000), control, progress)
}

#[test]
fn a_loss_counts_by_what_it_changes() {
    let cases = [
        (Centipawns(20), Centipawns(-10), None),
        (Centipawns(20), Centipawns(-60), Some(Judgement::Inaccuracy)),
        (Centipawns(20), Centipawns(-110), Some(Judgement::Mistake)),
        (Centipawns(20), Centipawns(-280), Some(Judgement::Blunder)),
        (Centipawns(1200), Centipawns(900), None),
        (Mate(1), Centipawns(1500), Some(Judgement::Inaccuracy)),
        (Mate(9), Centipawns(1500), Some(Judgement::Inaccuracy)),
        (Mate(2), Mate(9), None),
        (Mate(3), Centipawns(0), Some(Judgement::Blunder)),
        (Mated(4), Mated(1), None),
    ];
    for (best, played, expected) in cases {
        assert_eq!(Judgement::of(best, played), expected, "{best} to {played}");
    }
}

#[test]
fn stalemating_a_lone_king_is_a_blunder() {
    let tree = tree("[FEN \"8/8/8/8/8/1k6/3q4/K7 b - - 0 1\"]\n1... Qc2 1/2-1/2");
    let reviewed = review(&tree, &Control::new(), |_| {}).unwrap().moves.remove(0);
    assert_eq!((reviewed.before, reviewed.after), (Mated(1), Centipawns(0)));
    assert_eq!(reviewed.verdict().unwrap(), "Blunder: it misses mate in 1");
}

#[test]
fn annotating_keeps_the_notes_and_repeats_nothing() {
    let mut game = tree("1. e4 {mine} e5 (1... c5) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    let review = review(&game, &Control::new(), |_| {}).unwrap();
    review.annotate(&mut game);
    let once = game.to_string();
    let flat = once.replace('\n', " ");
    for part in
        ["{mine [%eval ", "(1... c5)", "Nf6 $4 {Blunder: it allows mate in 1 (4. Qxf7#).", "(3... "]
    {
        assert!(flat.contains(part), "{part} in {flat}");
    }
    let mut again = tree(&once);
    review.annotate(&mut again);
    assert_eq!(again.to_string().replace('\n', " "), flat);
}

#[test]
fn a_stop_ends_the_review_at_once() {
    let (control, mut reported) = (Control::new(), Vec::new());
    let stop = |done| {
        reported.push(done);
        control.stop();
    };
    assert_eq!(review(&tree("1. e4 e5 2. Nf3 *"), &control, stop), None);
    assert_eq!(reported, [1]);
}

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

fn reviewed(pgn: &str) -> (Review, GameTree) {
    let mut game = tree(pgn);
    let review = review(&game, &Control::new(), |_| {}).unwrap();
    review.annotate(&mut game);
    (review, game)
}

fn flat(tree: &GameTree) -> String {
    tree.to_string().replace('\n', " ")
}

fn line(start: &Position, sans: &str) -> Vec<Move> {
    let mut game = Game::new(*start);
    sans.split_whitespace()
        .for_each(|san| game.play(game.position().parse_san(san).unwrap()).unwrap());
    game.moves().to_vec()
}

/// A review of the one move that starts `played`, whose other moves are its refutation.
fn blame(fen: &str, played: &str, best: &str, [before, after]: [i32; 2]) -> Review {
    let position = fen.parse().unwrap();
    let mut refutation = line(&position, played);
    let (played, best_line) = (refutation.remove(0), line(&position, best));
    let (before, after) = (Centipawns(before), Centipawns(after));
    let judgement = Some(Judgement::Blunder);
    let moves =
        vec![ReviewedMove { position, played, before, after, best_line, judgement, refutation }];
    Review { moves }
}

#[test]
fn a_kings_walk_and_a_knight_for_a_pawn_are_judged_as_players_expect() {
    // The words follow the refutation to its end, where a shallow search gives pawns away.
    let last = |pgn| {
        let (game, limits) = (tree(pgn).to_game().unwrap(), Limits::nodes(20_000));
        let mut engine = Engine::new(Options::default()).unwrap();
        let review = Review::run(&game, &mut engine, &limits, &Control::new(), |_| {});
        review.unwrap().moves.pop().unwrap()
    };
    let walk = last("1. e4 e5 2. Ke2 *");
    assert!(walk.judgement.is_some() && walk.explanation().unwrap() == "it gives up castling");
    let sacrifice = last("1. e4 e5 2. Nf3 Nc6 3. Nxe5 *").verdict().unwrap();
    assert_eq!(sacrifice, "Blunder: it loses a knight for a pawn to Nxe5");
    let queen = last("1. e4 e5 2. d4 exd4 3. Qxd4 Nc6 4. h3 *").verdict().unwrap();
    assert_eq!(queen, "Blunder: the queen hangs to Nxd4");
}

#[test]
fn the_words_follow_the_material() {
    const FORK: &str = "4k3/8/8/8/1n6/8/7P/R3K3 w - - 0 1";
    const ROOKS: &str = "3rk3/2p5/8/3n4/8/8/P7/3RK3 w - - 0 1";
    const GUARDED: &str = "4k3/8/2p5/3n4/8/8/P7/3RK3 w - - 0 1";
    let cases = [
        (FORK, "h3 Nc2+ Kd2 Nxa1", "Kd2", "it loses a rook to the fork Nc2+"),
        (FORK, "Ra2 Nxa2", "Kd2", "the rook hangs to Nxa2"),
        (GUARDED, "Rxd5 cxd5", "Kd2", "it loses the exchange to cxd5"),
        (
            "4k3/8/8/3n4/8/8/P7/3RK3 w - -",
            "a3 Nf6",
            "Rxd5 Ke7",
            "it misses Rxd5, which wins a knight",
        ),
        // One's own queen is the greater news.
        ("4k3/8/1n6/8/q7/8/P7/3QK3 w - -", "Qd5 Nxd5", "Qxa4+ Kf8", "the queen hangs to Nxd5"),
        ("4k3/8/8/8/8/8/p7/1R2K3 w - -", "Rb2 a1=Q+", "Ra1", "it lets a pawn promote"),
        // The line breaks off before the king takes back.
        (ROOKS, "a3 Nf6 a4 Rxd1+", "Kf2", "it turns a level position into a lost one"),
        // The knight is lost whatever White does.
        (
            "4k3/1b6/8/8/8/8/P7/4K2N w - -",
            "a3 Bxh1",
            "a4 Bxh1",
            "it turns a level position into a lost one",
        ),
    ];
    for (fen, played, best, words) in cases {
        assert_eq!(blame(fen, played, best, [0, -400]).moves[0].explanation().unwrap(), words);
    }
}

#[test]
fn accuracy_halves_with_each_tenth_of_a_point() {
    let accuracy = |scores| {
        blame(&Position::start().to_string(), "a3", "e4", scores).accuracy(Color::White).unwrap()
    };
    // 106 centipawns are odds of 3 to 2.
    assert_eq!([[0, 0], [0, 50], [0, -106], [106, -106]].map(accuracy), [100, 100, 50, 25]);
    assert_eq!(reviewed("1. e4 *").0.accuracy(Color::Black), None);
}

#[test]
fn the_scale_keeps_order_and_sign() {
    let images: Vec<_> = (-21_000..=21_000).map(|own| conventional(Centipawns(own))).collect();
    assert!(images.is_sorted() && images.iter().map(|&it| -it).eq(images.iter().rev().copied()));
    assert!(conventional(Centipawns(100)) > Centipawns(100) && conventional(Mate(3)) == Mate(3));
    assert!(conventional(Centipawns(i32::MIN)) < Centipawns(0));
}

#[test]
fn the_summary_is_read_back_from_pgn_until_the_game_goes_on() {
    let (review, written) = reviewed("1. e4 e5 2. Nf3 Nc6 3. Nxe5 Qg5 4. Ng4 Qxg4 5. a3 *");
    let mut game = tree(&written.to_string());
    assert_eq!(Review::read(&game).unwrap().to_string(), review.to_string());
    let end = game.end();
    game.add_move(end, game[end].position().legal_moves()[0]).unwrap();
    assert_eq!(Review::read(&game), None);

    let (review, mated) = reviewed(&format!("{SCHOLAR} 4. Qxf7# 1-0"));
    assert_eq!(Review::read(&mated).unwrap().to_string(), review.to_string());
}

#[test]
fn another_programs_review_is_read_or_renewed_whole() {
    let pgn = "[Annotator \"lichess.org\"]\n\n1. e4 {[%eval 0.2]} \
        e5?? {(0.20 → Mate in 9) Checkmate is now unavoidable. c5 was best.} {[%eval #9] [%clk 0:01:00]} \
        (1... c5 2. Nf3) 2. Nf3?! {Mine. Inaccuracy. d4 was best. [%eval 0.3]} (2. d4 {sharp}) *";
    assert_eq!(Review::read(&tree("1. e4 {[%eval 0.2]} f5 {[%eval 2.0]} *")), None);
    let kept = Review::read(&tree(pgn)).unwrap();
    assert_eq!(kept.count(Color::Black, Judgement::Blunder), 1);
    assert_eq!(kept.moves[1].best_line, line(&kept.moves[1].position, "c5 Nf3"));

    let renewed = flat(&reviewed(pgn).1);
    for gone in ["$", "was best", "→", "c5", "#9", "lichess"] {
        assert!(!renewed.contains(gone), "{gone} in {renewed}");
    }
    for part in ["[%clk 0:01:00]", "{Mine. [%eval", "(2. d4 {sharp})"] {
        assert!(renewed.contains(part), "{part} in {renewed}");
    }
}

#[test]
fn a_persons_marks_and_words_outlast_every_review() {
    let once = reviewed("1. e4? {Mistake. d4 was better.} e5 {[%clk 0:01:00]} *").1.to_string();
    let (review, twice) = reviewed(&once);
    assert!(flat(&twice).contains("1. e4 $2 {Mistake. d4 was better."), "{twice}");
    assert_eq!(Review::read(&twice).unwrap().to_string(), review.to_string());
}

#[test]
fn the_better_line_extends_a_tried_move_and_leaves_it_when_renewed() {
    let (start, mut game) = (Position::start().to_string(), tree("1. a3 (1. e4 c5) *"));
    blame(&start, "a3", "e4 e5 Nf3", [30, -300]).annotate(&mut game);
    assert!(
        flat(&game).contains("(1. e4 c5 (1... e5 {[%eval 0.30]} 2. Nf3 {[%eval 0.30]}))"),
        "{game}"
    );
    let read = Review::read(&game).unwrap();
    assert_eq!(read.moves[0].best_line, line(game.start(), "e4 e5 Nf3"));

    blame(&start, "a3", "d4 d5", [20, -300]).annotate(&mut game);
    assert!(
        flat(&game).contains("(1. e4 c5) (1. d4 {[%eval 0.20]} 1... d5 {[%eval 0.20]}) *"),
        "{game}"
    );
    assert_eq!(flat(&game).matches("was better").count(), 1);
}

#[test]
fn what_a_person_adds_to_a_review_outlasts_the_next() {
    let (start, mut first) = (Position::start().to_string(), tree("1. a3 *"));
    blame(&start, "a3", "e4 e5", [30, -300]).annotate(&mut first);
    let renewed = |pgn: &str| {
        let mut game = tree(pgn);
        blame(&start, "a3", "d4", [20, -300]).annotate(&mut game);
        flat(&game)
    };
    for (old, new, kept) in [
        ("e5 {[%eval 0.30]}", "e5 {[%eval 0.30]} 2. Nf3", "(1. e4 e5 2. Nf3)"),
        ("e5 {[%eval 0.30]}", "e5 {[%eval 0.55]}", "(1. e4 e5 {[%eval 0.55]})"),
        ("(1. e4 {", "(1. e4 {Best by test. ", "(1. e4 {Best by test.} 1... e5)"),
        ("a lost one", "a lost one, says my coach", "says my coach"),
    ] {
        assert!(flat(&first).contains(old), "{old} in {first}");
        let game = renewed(&flat(&first).replace(old, new));
        assert!(game.contains(kept), "{kept} in {game}");
    }

    let old = "[Annotator \"halfmove\"] 1. a3?? {Blunder. e4 was better.} {[%eval -3]}";
    assert!(renewed(&format!("{old} (1. e4 c5) *")).contains("(1. e4 c5)"));
    assert!(!renewed(&format!("{old} (1. e4 c5 {{[%eval 0.3]}}) *")).contains("e4"));
}

#[test]
fn every_remark_is_known_again_as_ours() {
    let mut dice = fastrand::Rng::with_seed(1);
    let walk = |start: Position, most: usize, dice: &mut fastrand::Rng| {
        let mut game = Game::new(start);
        for _ in 0..dice.usize(1..=most) {
            let Some(mv) = dice.choice(game.position().legal_moves().to_vec()) else { break };
            game.play(mv).unwrap();
        }
        game
    };
    for _ in 0..3000 {
        let position = *walk(Position::start(), 200, &mut dice).position();
        let [mut refutation, best_line] =
            [(); 2].map(|()| walk(position, 12, &mut dice).moves().to_vec());
        if refutation.first() == best_line.first() || refutation.len() == 1 {
            continue;
        }
        let [before, after] = [(); 2].map(|()| match dice.u8(..10) {
            0 => Mate(3),
            1 => Mated(2),
            _ => Centipawns(dice.i32(-500..500)),
        });
        let (played, judgement) = (refutation.remove(0), Some(Judgement::Mistake));
        let mv = ReviewedMove { position, played, before, after, best_line, judgement, refutation };
        let mut game = GameTree::new(position);
        game.add_move(NodeId::ROOT, played).unwrap();
        let review = Review { moves: vec![mv] };
        review.annotate(&mut game);
        assert_eq!(Review::read(&game).as_ref(), Some(&review), "{game}");
        let once = game.to_string();
        review.annotate(&mut game);
        assert_eq!(game.to_string(), once);
    }
}

#[test]
fn a_mark_that_the_scores_do_not_bear_out_is_no_lesson() {
    let read = Review::read(&tree("1. e4? {[%eval 0.2]} f6? {[%eval 1.4]} *")).unwrap();
    assert_eq!(Vec::from_iter(read.lessons(None).map(|it| it.game().moves().len())), [1]);
}

#[test]
fn a_lesson_takes_any_good_move_and_says_what_is_wrong_with_others() {
    let review = reviewed(&format!("{SCHOLAR} 4. Qxf7# 1-0")).0;
    assert!(
        review.lessons(Some(Color::White)).all(|it| it.fault().position.turn() == Color::White)
    );
    let lesson = review.lessons(Some(Color::Black)).last().unwrap();
    assert_eq!(lesson.game().moves().len(), 5);
    let mut engine = Engine::new(Options::default()).unwrap();
    let mut attempt = |san| {
        let mv = lesson.game().position().parse_san(san).unwrap();
        let tried = lesson.attempt(mv, &mut engine, &Limits::nodes(20_000), &Control::new());
        tried.unwrap().unwrap().explanation()
    };
    assert_eq!(["g6", "Qe7"].map(&mut attempt), [None, None]);
    assert_eq!(attempt("Nf6").unwrap(), "it allows mate in 1");
    assert_eq!(attempt("Qh4").unwrap(), "it allows mate in 2");
}
