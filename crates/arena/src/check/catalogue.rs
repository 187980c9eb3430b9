//! The list of checks.

use super::Standing::{self, Advised, Basic, Required};
use super::session::{Session, Step};
use super::{Check, basics, control, limits, options, positions, reports};

const fn check(
    name: &'static str,
    standing: Standing,
    run: fn(&mut Session) -> Step,
    upsets: &'static str,
) -> Check {
    Check { name, upsets, run, standing }
}

const FORFEIT: &str = "Cute Chess and fastchess would score the game as lost.";
const FLAG: &str = "In Cute Chess, fastchess and lichess-bot the engine would lose on time.";
const ANALYSIS: &str = "Analysis in Arena, Scid or python-chess could not be ended.";
const ORPHAN: &str = "Any GUI would have to kill the engine, or leave it running.";
const PV: &str = "fastchess warns of each such line.";

/// Every check, in the order in which they run.
#[rustfmt::skip]
pub static CHECKS: &[Check] = &[
    check("handshake", Basic, basics::handshake, "No GUI could load the engine."),
    check("search", Basic, basics::search, FORFEIT),
    check("identity", Required, basics::identity, "fastchess's compliance check fails without it."),
    check("option-declarations", Required, options::declarations,
        "Cute Chess and python-chess could not set the option as it is declared."),
    check("common-options", Advised, options::common,
        "OpenBench and lichess-bot set both, and python-chess raises on an undeclared option."),
    check("option-bounds", Required, options::bounds, "Any GUI's dialog lets its user choose that value."),
    check("unknown-input", Required, basics::unknown_input,
        "Cute Chess sends \"debug on\", and any GUI may send what an engine does not know."),
    check("no-ucinewgame", Required, basics::no_new_game, "Older GUIs and scripts never send ucinewgame."),
    check("second-go", Advised, basics::second_go,
        "fastchess's compliance check, and people at a terminal, send go twice for one position."),
    check("special-moves", Required, positions::special_moves, FORFEIT),
    check("castling-notation", Required, positions::castling_notation, FORFEIT),
    check("long-move-list", Required, positions::long_move_list, FORFEIT),
    check("huge-move-list", Advised, positions::huge_move_list,
        "A GUI that claims no draws, or a script over python-chess, may send such a game."),
    check("claimable-draw", Required, positions::claimable_draw,
        "lichess-bot and any GUI play on when nobody claims the draw."),
    check("finished-game", Advised, positions::finished_game,
        "Analysis in Scid or python-chess reaches the last position of a game."),
    check("depth", Required, limits::depth, "Fixed-depth games in Cute Chess or fastchess would be unfair or never end."),
    check("nodes", Required, limits::nodes, "Fixed-node games in fastchess or OpenBench would be unfair or never end."),
    check("movetime", Required, limits::movetime, FLAG),
    check("clock", Required, limits::clock, FLAG),
    check("own-clock-alone", Required, limits::own_clock_alone, "fastchess's compliance check sends only the mover's clock."),
    check("large-increment", Advised, limits::large_increment, FLAG),
    check("zero-clock", Advised, limits::zero_clock, "Cute Chess can send a clock of zero."),
    check("negative-clock", Advised, limits::negative_clock, "Cute Chess lets a human's clock go negative."),
    check("searchmoves", Required, limits::searchmoves, "python-chess's root_moves would be ignored."),
    check("repeatability", Advised, limits::repeatability,
        "OpenBench needs a repeatable bench, and no game at a fixed depth could be replayed."),
    check("stop", Required, control::stop, ANALYSIS),
    check("stop-at-once", Required, control::stop_at_once, "Any GUI stops at once as its user steps through a game."),
    check("idle-stop", Required, control::idle_stop,
        "Any GUI's stop may cross the bestmove, and the extra move would be taken for the next."),
    check("isready-in-search", Required, control::isready_in_search,
        "Cute Chess pings a searching engine, and takes silence for a stalled connection."),
    check("go-infinite", Required, control::go_infinite,
        "Analysis in Arena, Scid or python-chess would end early, or be taken for a move."),
    check("ponder", Required, control::ponder, "Cute Chess and lichess-bot would lose step when pondering is on."),
    check("ponder-when-over", Advised, control::ponder_when_over, "lichess-bot ponders on finished positions."),
    check("ucinewgame-in-search", Advised, control::new_game_in_search,
        "A GUI or script that begins a new game before it sends stop would wait for ever."),
    check("quit", Required, basics::quit, ORPHAN),
    check("quit-in-search", Required, control::quit_in_search, ORPHAN),
    check("end-of-input", Advised, basics::end_of_input, "Any GUI that crashes would leave the engine running."),
    check("info-format", Required, reports::info_format, "fastchess's compliance check and python-chess reject the line."),
    check("score", Advised, reports::score, "fastchess needs a score to adjudicate, and its compliance check fails without."),
    check("score-side", Required, reports::score_side, "Cute Chess and fastchess would adjudicate for the wrong side."),
    check("legal-pv", Required, reports::legal_pv, "Cute Chess and fastchess warn of it, and python-chess drops the line."),
    check("pv-length", Advised, reports::pv_length, PV),
    check("pv-start", Advised, reports::pv_start, PV),
    check("ponder-move", Required, reports::ponder_move, "Cute Chess and lichess-bot could not ponder on it."),
    check("mate-score", Required, reports::mate_score, "Any GUI would show the wrong distance to mate."),
    check("multipv", Required, reports::multipv, "python-chess and any GUI would show only one line."),
];
