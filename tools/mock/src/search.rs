//! The answer to `go`, with the faults that spoil it.

use halfmove_chess::{CastlingMode, Color, Move};
use halfmove_uci::{Go, Score};

use crate::play;
use crate::server::Mock;

impl Mock<'_> {
    /// Prints the reports, and returns the closing line if there is to be one.
    pub fn search(&mut self, go: &Go) -> Option<String> {
        let (fault, position) = (self.fault, *self.game.position());
        match fault {
            "crash" => crash(),
            "needs-newgame" if !self.has_new_game => crash(),
            "hang" => return None,
            "tardy" => std::thread::sleep(go.movetime.unwrap_or_default() * 8),
            "flood" => loop {
                println!("info depth 1");
            },
            "endless-line" => loop {
                print!("info depth 1 ");
            },
            "illegal" => return Some("bestmove g1g8".to_owned()),
            "garbled" => return Some("bestmove resign".to_owned()),
            "silent-when-over" if !position.has_legal_moves() => return None,
            _ => {}
        }
        let is_allowed = |mv: &Move| {
            let is_listed = go.searchmoves.iter().any(|it| it.resolve(&position) == Ok(*mv));
            (is_listed || go.searchmoves.is_empty() || fault == "no-searchmoves")
                && !(fault == "no-en-passant" && mv.is_en_passant())
        };
        let moves: Vec<Move> = position.legal_moves().into_iter().filter(is_allowed).collect();
        let claims = fault == "claims-draws" && self.game.claimable_draw().is_some();
        if moves.is_empty() || fault == "no-move" || claims {
            return Some("bestmove (none)".to_owned());
        }
        let (mut line, score) = match play::scripted(self.name, &self.game, self.values) {
            Some(line) => (line, Score::Centipawns(0)),
            None => play::honest(self.name, &position, &moves),
        };
        let mut game = self.game.clone();
        let ending =
            line.iter().position(|&mv| game.play(mv).is_ok() && game.claimable_draw().is_some());
        line.truncate(ending.map_or(line.len(), |at| at + 1));

        let mode = if fault == "takes-rook" { CastlingMode::Chess960 } else { self.mode };
        let text = |mv: &Move| mv.to_uci(mode).to_string();
        let mut pv: Vec<String> = line.iter().map(text).collect();
        let (best, mut reply) = (pv[0].clone(), pv.get(1).cloned());
        match fault {
            "illegal-pv" => pv.insert(1, best.clone()),
            "overlong-pv" if game.position().is_checkmate() => pv.push(best.clone()),
            "other-pv" => pv = moves.iter().map(text).filter(|mv| *mv != best).take(1).collect(),
            "illegal-ponder" => reply = Some(best.clone()),
            "plays-on" => self.game.play(line[0]).expect("it is legal"),
            _ => {}
        }
        self.report(score, position.turn(), &pv.join(" "));
        let answer =
            format!("bestmove {best}{}", reply.map_or(String::new(), |it| format!(" ponder {it}")));
        Some(if fault == "two-moves" { format!("{answer}\n{answer}") } else { answer })
    }

    fn report(&mut self, score: Score, turn: Color, pv: &str) {
        let score = match (self.fault, score) {
            ("boast", _) => Score::Centipawns(2000),
            ("despair", _) => Score::Centipawns(-2000),
            ("false-mate", _) => Score::Mate(1),
            ("distant-mate", _) => Score::Mate(9),
            ("mate-in-plies", Score::Mate(moves @ 1..)) => Score::Mate(2 * moves - 1),
            ("whites-score", Score::Centipawns(lead)) => Score::Centipawns(turn.pick(lead, -lead)),
            _ => score,
        };
        self.searches += 1;
        let (depth, nodes, time) = match self.fault {
            "no-score" => return,
            "too-deep" => (9, 20, "1"),
            "too-many-nodes" => (1, 900_000, "1"),
            "keeps-table" => (1, 20 + self.searches, "1"),
            "fractions" => (1, 20, "0.001"),
            _ => (1, 20, "1"),
        };
        for line in 1..=if self.fault == "one-line" { 1 } else { self.lines } {
            println!(
                "info depth {depth} multipv {line} score {score} nodes {nodes} time {time} pv {pv}"
            );
        }
    }

    /// Whether its fault makes this search go on until `stop`.
    pub fn overthinks(&self, go: &Go, line: &str) -> bool {
        let own = go.time(self.game.position().turn());
        match self.fault {
            "slow-movetime" => go.movetime.is_some(),
            "slow-depth" => go.depth > Some(5),
            "whites-clock" => go.wtime > own,
            "needs-both-clocks" => go.wtime.is_some() != go.btime.is_some(),
            "spends-increment" => go.winc > own,
            "zero-is-endless" => line.contains("time 0"),
            "unsigned-clock" => line.contains("time -"),
            _ => false,
        }
    }
}

pub fn crash() -> ! {
    eprintln!("out of cheese");
    std::process::exit(3)
}
