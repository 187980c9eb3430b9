use std::time::Duration;

use halfmove_chess::{Game, Move, PieceKind, Position};

use super::history::{Context, Histories, Step};
use super::path::Path;
use super::picker::{Picker, QuietOrder};
use super::tactics::{Tactics, is_noisy};
use super::{Unobserved, exchange};
use crate::eval::{Evaluator, Network};
use crate::testing::{engine, game, random_games};
use crate::{Clock, Control, Cpu, Engine, Limits, Options, Score, value};

/// Plain minimax with no window. Past `depth`, a side out of check may capture or stand.
fn minimax(network: &Network, position: &Position, depth: i32, ply: usize) -> i32 {
    if position.is_checkmate() {
        return value::mated_in(ply);
    }
    if ply > 0 && position.is_insufficient_material() || depth > 0 && position.is_stalemate() {
        return value::DRAW;
    }
    let may_stand = depth <= 0 && !position.is_check();
    let moves =
        position.legal_moves().into_iter().filter(|&mv| !may_stand || is_noisy(position, mv));
    let values = moves.map(|mv| -minimax(network, &position.play(mv), depth - 1, ply + 1));
    values.chain(may_stand.then(|| Evaluator::evaluate_once(network, position))).max().unwrap()
}

#[test]
fn with_pruning_off_alpha_beta_returns_the_value_of_plain_minimax() {
    let (mut engine, network) = (engine(), Network::built_in());
    engine.selective = false;
    let mut positions: Vec<Position> = Vec::new();
    for game in random_games(1, 40, 260) {
        // With more men, minimax's capture sequences would take hours.
        let sparse = |p: &&Position| {
            p.occupied().count() <= 7 && p.halfmove_clock() < 80 && p.has_legal_moves()
        };
        positions.extend(game.positions().iter().find(sparse));
    }
    assert!(positions.len() > 12);
    for position in positions {
        for depth in 1..=3 {
            let report = engine.search(&Game::new(position), &Limits::depth(depth));
            let expected = Score::from_value(minimax(&network, &position, depth as i32, 0));
            assert_eq!(report.best().score, expected, "{position} at depth {depth}");
        }
    }
}

#[test]
fn the_picker_yields_each_legal_move_once() {
    let (histories, mut rng) = (Histories::new(), fastrand::Rng::with_seed(2));
    for game in random_games(2, 30, 120) {
        for position in game.positions() {
            let (mut legal, tactics) = (position.legal_moves(), Tactics::of(position));
            let context = Context::new(position, [Step::NONE; 3], tactics.attacked);
            let killer = rng.choice(
                legal.iter().chain(game.moves().iter().take(10)).copied().collect::<Vec<_>>(),
            );
            let mut picker = Picker::new(rng.choice(legal.iter().copied()), killer);
            let order = || Some(QuietOrder { context: &context, tactics: &tactics });
            let mut picked: Vec<Move> =
                std::iter::from_fn(|| picker.next(position, &histories, order(), Unobserved))
                    .collect();
            picked.sort_by_key(|mv| mv.to_bits());
            legal.sort_by_key(|mv| mv.to_bits());
            assert_eq!(picked, legal.as_slice(), "{position}");
        }
    }
}

#[test]
fn a_search_that_is_cut_off_claims_no_mate_that_another_move_avoids() {
    let mut engine = engine();
    let mut score = |game: &Game, limits| {
        engine.new_game();
        engine.search(game, &limits).best().score
    };
    for fen in [
        "3Q4/1b3rkp/p2b4/2n3p1/8/P3p2B/2q3PP/3R2K1 w - - 0 38",
        "8/1b3rkp/pQ1R4/2n1b1p1/8/P3p2B/2q3PP/3R2K1 w - - 4 37",
    ] {
        let game = game(fen, "");
        assert!(matches!(score(&game, Limits::depth(12)), Score::Centipawns(_)), "{fen}");
        for nodes in (100..4000).step_by(150) {
            assert!(
                !matches!(score(&game, Limits::nodes(nodes)), Score::Mated(_)),
                "{fen}, {nodes}"
            );
        }
    }
}

/// What `mv` wins if each side recaptures with its least piece only while that pays.
fn exchange_by_recursion(position: &Position, mv: Move) -> i32 {
    fn recapture(
        position: &Position,
        mv: Move,
        gone: halfmove_chess::Bitboard,
        prize: PieceKind,
        turn: usize,
    ) -> i32 {
        let side = if turn % 2 == 1 { !position.turn() } else { position.turn() };
        let attackers = position.attackers(mv.to(), position.occupied() & !gone) & !gone;
        let least = PieceKind::ALL
            .into_iter()
            .find_map(|kind| Some((kind, (attackers & position.pieces(side, kind)).first()?)));
        let Some((kind, square)) = least else { return 0 };
        if prize == PieceKind::King {
            return 99_999;
        }
        (exchange::worth(prize) - recapture(position, mv, gone | square, kind, turn + 1)).max(0)
    }
    let mover = mv.promotion().unwrap_or(position.piece_at(mv.from()).unwrap().kind());
    exchange::gain(position, mv) - recapture(position, mv, mv.from().into(), mover, 1)
}

#[test]
fn exchanges_match_a_plain_recursion() {
    for position in random_games(3, 30, 120).iter().flat_map(Game::positions) {
        for mv in
            position.legal_moves().into_iter().filter(|mv| !mv.is_castling() && !mv.is_en_passant())
        {
            let gain = exchange_by_recursion(position, mv);
            assert!(exchange::wins(position, mv, gain), "{mv:?} in {position}");
            assert!(!exchange::wins(position, mv, gain + 1), "{mv:?} in {position}");
        }
    }
}

#[test]
fn an_unopposed_move_keeps_all_that_it_wins() {
    let mut unopposed = 0;
    for position in random_games(3, 30, 120).iter().flat_map(Game::positions) {
        let tactics = Tactics::of(position);
        for mv in position.legal_moves().into_iter().filter(|&mv| tactics.is_unopposed(mv)) {
            let gain = if mv.is_castling() { 0 } else { exchange::gain(position, mv) };
            assert!(exchange::wins(position, mv, gain), "{mv:?} in {position}");
            unopposed += 1;
        }
    }
    assert!(unopposed > 10_000);
}

#[test]
fn mate_distances_are_exact_for_both_sides() {
    let mut game = game("8/8/8/8/8/4K3/R7/5k2 w - - 0 1", "");
    let mut engine = engine();
    let Score::Mate(moves) = engine.search(&game, &Limits::depth(14)).best().score else {
        panic!("no mate")
    };
    let plies = 2 * moves as usize - 1;
    assert_eq!(
        minimax(&Network::built_in(), game.position(), plies as i32, 0),
        value::mate_in(plies)
    );
    for left in (1..=plies).rev() {
        let report = engine.search(&game, &Limits::depth(14));
        let expected = if left % 2 == 1 { value::mate_in(left) } else { value::mated_in(left) };
        assert_eq!(
            (report.best().score, report.best().moves.len()),
            (Score::from_value(expected), left)
        );
        game.play(report.best_move().unwrap()).unwrap();
    }
    assert_eq!(engine.search(&game, &Limits::default()).best().score, Score::Mated(0));
}

#[test]
fn a_long_search_finds_a_mate_in_three_although_other_moves_win_too() {
    let mut game = game("k1B5/2p5/NbN5/8/P2p4/P2p4/P1prp3/2RbK3 w - - 0 1", "");
    let report = engine().search(&game, &Limits::nodes(2_000_000));
    assert_eq!((report.best().score, report.best().moves.len()), (Score::Mate(3), 5));
    report.best().moves.iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(game.position().is_checkmate());
}

#[test]
fn one_iteration_proves_a_mate_in_two_just_when_there_is_one() {
    let afters = |position: Position| {
        position.legal_moves().into_iter().map(move |mv| position.play_unchecked(mv))
    };
    let mates_at_once = |position| afters(position).any(|next| next.is_checkmate());
    let is_lost = |next: Position| {
        next.is_checkmate() || next.has_legal_moves() && afters(next).all(mates_at_once)
    };
    let (mut engine, mut mates) = (engine(), 0);
    for game in random_games(6, 12, 160) {
        for &position in game.positions().iter().filter(|position| position.halfmove_clock() < 90) {
            let limits = Limits { mate: Some(2), ..Limits::depth(1) };
            let found = engine.search(&Game::new(position), &limits).best().score >= Score::Mate(2);
            assert_eq!(found, afters(position).any(is_lost), "{position}");
            mates += usize::from(found);
        }
    }
    assert!(mates > 10, "{mates}");
}

#[test]
fn a_lost_side_takes_a_third_occurrence_but_not_a_second() {
    let (fen, cycle) = ("7k/8/8/8/8/q7/8/1r4NK b - - 0 1", "h8g8 h1h2 g8h8 h2h1");
    let score = |moves: &str| engine().search(&game(fen, moves), &Limits::depth(4)).best().score;
    assert!(score("h8g8 h1h2 g8h8") < Score::Centipawns(-500));
    assert_eq!(score(&format!("{cycle} h8g8 h1h2 g8h8")), Score::Centipawns(0));
}

#[test]
fn an_upcoming_repetition_is_seen_just_when_some_move_repeats() {
    let mut repetitions = 0;
    for game in random_games(9, 30, 300) {
        let root = game.moves().len().saturating_sub(60);
        let (positions, moves) = (&game.positions()[root..], &game.moves()[root..]);
        let mut path = Path::new(&Game::new(positions[0]));
        for (ply, position) in positions.iter().enumerate().skip(1) {
            path.push(&positions[ply - 1], Some(moves[ply - 1]), position);
            let is_old = |key| positions[1..ply].iter().any(|earlier| earlier.key() == key);
            let expected = position.legal_moves().iter().any(|&mv| is_old(position.play(mv).key()));
            assert_eq!(path.can_repeat(position), expected, "{position}");
            repetitions += usize::from(expected);
        }
    }
    assert!(repetitions > 20, "{repetitions}");
}

#[test]
fn the_fiftieth_move_draws_unless_it_mates() {
    let score = |fen| engine().search(&game(fen, ""), &Limits::depth(6)).best().score;
    assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w - - 99 80"), Score::Centipawns(0));
    assert_eq!(score("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), Score::Mate(1));
}

#[test]
fn lines_are_legal_distinct_and_end_where_the_game_would() {
    let mut engine = Engine::new(Options { threads: 2, ..Options::default() }).unwrap();
    for (index, game) in random_games(4, 40, 300).into_iter().enumerate() {
        let limits = Limits { multipv: 1 + index % 3, ..Limits::nodes(3000) };
        let report = engine.search(&game, &limits);
        let wanted = limits.multipv.min(game.position().legal_moves().len()).max(1);
        let firsts: std::collections::HashSet<_> =
            report.lines.iter().map(|line| line.moves.first()).collect();
        assert_eq!((report.lines.len(), firsts.len()), (wanted, wanted));
        assert!(report.lines.is_sorted_by_key(|line| std::cmp::Reverse(line.score)), "{report:?}");
        for line in &report.lines {
            let mut game = game.clone();
            for (ply, &mv) in line.moves.iter().enumerate() {
                assert!(ply == 0 || game.outcome_with_claims().is_none());
                game.play(mv).unwrap();
            }
        }
    }
}

#[test]
fn every_code_path_searches_the_same_tree() {
    for game in random_games(5, 4, 30) {
        let results = Cpu::available().into_iter().map(|cpu| {
            let report = Engine::new(Options { cpu, ..Options::default() })
                .unwrap()
                .search(&game, &Limits::depth(7));
            (report.nodes, report.lines)
        });
        let results: Vec<_> = results.collect();
        assert!(results.iter().all(|result| *result == results[0]));
    }
}

#[test]
fn limits_are_kept() {
    let (mut engine, start) = (engine(), Game::default());
    assert_eq!(engine.search(&start, &Limits::nodes(5000)).nodes, 5000);
    assert_eq!(engine.search(&start, &Limits::nodes(0)).best().depth, 1);
    let soft = engine.search(&start, &Limits { soft_nodes: Some(2000), ..Limits::default() });
    assert!(soft.nodes >= 2000 && soft.best().bound == crate::Bound::Exact);
    let searchmoves = vec![start.position().parse_uci("g2g4").unwrap()];
    let report =
        engine.search(&start, &Limits { searchmoves: searchmoves.clone(), ..Limits::depth(5) });
    assert_eq!(report.best_move(), Some(searchmoves[0]));
}

#[test]
fn pondering_outlasts_the_clock_until_the_hit() {
    let control = Control::pondering();
    let limits = Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO));
    let report = engine().search_with(&Game::default(), &limits, &control, |report| {
        if report.best().depth == 6 {
            control.ponderhit();
        }
    });
    assert_eq!(report.best().depth, 6);
}

#[test]
fn a_board_full_of_queens_still_obeys_its_limit() {
    let game = game("qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1", "");
    let report = engine().search(&game, &Limits::nodes(20_000));
    assert!(report.best_move().is_some() && report.nodes <= 20_000);
}

#[test]
fn bishop_and_knight_mate_within_fifty_moves() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "7k/8/8/8/8/2K5/2BN4/8 w - - 0 1"] {
        let (mut game, mut engine) = (game(fen, ""), engine());
        while game.outcome_with_claims().is_none() {
            game.play(engine.search(&game, &Limits::nodes(30_000)).best_move().unwrap()).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen}: {}", game.position().fen());
    }
}

#[test]
fn quiescence_does_not_explode_on_crowded_boards() {
    for fen in [
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1",
        "rrrrkrrr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RRRRKRRR b - - 0 1",
        "k7/pp6/2qQqQqQ/2QqQqQq/2qQqQqQ/2QqQqQq/PP6/K7 w - - 0 1",
        "k7/pp6/2nNbBrR/2NnBbRr/2rRnNbB/2RrNnBb/PP6/K7 w - - 0 1",
    ] {
        let mut limits = Limits::depth(2);
        limits.nodes = Some(3_000_000);
        let report = engine().search(&game(fen, ""), &limits);
        assert!(report.best().depth == 2 && report.nodes < 1_000_000, "{fen}: {}", report.nodes);
    }
}
