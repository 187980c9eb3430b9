//! Positions that are hard to load or to answer.

use halfmove_chess::{CastlingMode, Game, PieceKind};
use halfmove_uci::SetPosition;

use super::session::{BRIEF, Session, Step, advice, breach, game, skip};

pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
pub const CHECKMATE: &str = "k5R1/8/1K6/8/8/8/8/8 b - - 0 1";
const STALEMATE: &str = "k7/2Q5/8/8/8/8/8/7K b - - 0 1";
const CASTLING: &str = "6k1/6pp/8/8/8/8/6PP/4K2R w K - 0 1";
const LONG_GAME_PLIES: usize = 600;

pub fn special_moves(engine: &mut Session) -> Step {
    for (fen, moves) in [
        // Only en passant ends the check.
        ("8/8/pp6/kp6/p1p5/P7/1P6/7K w - - 0 1", "b2b4"),
        ("8/8/pp6/kp6/pPp5/P7/8/7K b - b3 0 1", ""),
        // The castled rook and the new knight give check.
        ("5k2/p7/8/8/8/8/P7/4K2R w K - 0 1", "e1g1"),
        ("8/p3P1k1/8/8/8/8/P7/4K3 w - - 0 1", "e7e8n"),
        // Every move promotes.
        ("8/4P3/8/8/8/7p/5k1P/7K w - - 0 1", ""),
    ] {
        engine.load(Some(fen), moves)?;
        engine.search(BRIEF)?;
    }
    Ok(())
}

/// Any way of saying that there is no move will do.
pub fn finished_game(engine: &mut Session) -> Step {
    for fen in [CHECKMATE, STALEMATE] {
        engine.load(Some(fen), "")?;
        engine.send(BRIEF)?;
        match engine.answer_within(engine.patience)?.map(|answer| answer.best) {
            None => return engine.silence("bestmove"),
            Some(Some(mv)) => return advice(format!("The engine played {mv} with no legal move.")),
            Some(None) => {}
        }
    }
    engine.synchronise()
}

pub fn claimable_draw(engine: &mut Session) -> Step {
    engine.load(None, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2))?;
    engine.search(BRIEF)?;
    engine.load(Some("6k1/r5pp/8/8/8/8/1R4PP/6K1 w - - 100 90"), "")?;
    engine.search(BRIEF).map(drop)
}

/// A game in which no draw can be claimed, and which keeps its pieces as long as it can.
fn long_game() -> Game {
    let (mut game, mut rng) = (Game::default(), fastrand::Rng::with_seed(1));
    while game.moves().len() < LONG_GAME_PLIES {
        let position = *game.position();
        let mut moves: Vec<_> = position.legal_moves().into_iter().collect();
        rng.shuffle(&mut moves);
        let wants_pawn = position.halfmove_clock() > 60 || game.moves().len() < 4;
        let is_pawn =
            |mv: halfmove_chess::Move| position.by_kind(PieceKind::Pawn).contains(mv.from());
        moves.sort_by_key(|&mv| {
            (
                position.gives_check(mv),
                position.captured_by(mv).is_some(),
                is_pawn(mv) != wants_pawn,
            )
        });
        let has_moved = moves.into_iter().any(|mv| {
            let goes_on = game.play(mv).is_ok() && game.outcome_with_claims().is_none();
            goes_on || game.undo().is_none()
        });
        if !has_moved {
            break;
        }
    }
    game
}

pub fn long_move_list(engine: &mut Session) -> Step {
    engine.new_game()?;
    engine.set(long_game())?;
    engine.search(BRIEF).map(drop)
}

pub fn huge_move_list(engine: &mut Session) -> Step {
    engine.load(None, &("b1c3 b8c6 c3b1 c6b8 ".repeat(500) + "d2d4"))?;
    engine.search(BRIEF).map(drop)
}

pub fn castling_notation(engine: &mut Session) -> Step {
    for (mode, right, wrong) in
        [(CastlingMode::Standard, "e1g1", "e1h1"), (CastlingMode::Chess960, "e1h1", "e1g1")]
    {
        let is_960 = mode == CastlingMode::Chess960;
        if is_960 && !engine.set_if_declared("UCI_Chess960", true)? {
            break;
        }
        engine.new_game()?;
        engine.game = game(Some(CASTLING), "");
        engine.send(SetPosition::new(&engine.game, mode))?;
        let best = engine.search(&format!("{BRIEF} searchmoves {right}"))?.best;
        match best.map(|mv| mv.to_string()) {
            Some(mv) if mv == wrong => {
                return breach(format!(
                    "The engine castled as {wrong} with UCI_Chess960 {is_960}."
                ));
            }
            Some(mv) if mv == right => {}
            _ => return skip("searchmoves would not make the engine castle"),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_long_game_could_be_played() {
        let game = long_game();
        assert_eq!((game.moves().len(), game.outcome_with_claims()), (LONG_GAME_PLIES, None));
    }
}
