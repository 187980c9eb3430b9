//! The ways in which the engine can talk.

/// How the program is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Uci,
    /// UCI with perft on another thread, so that `readyok` can overtake it.
    Threaded,
    /// It reads commands, but knows neither `uci` nor `isready`.
    Bare,
    /// Once for each count, in perftree's convention.
    Script,
    /// xboard: unless it is in force mode, it moves for Black.
    Xboard,
}

pub struct Dialect {
    pub name: &'static str,
    pub manner: Manner,
    /// What comes before the depth.
    pub command: &'static str,
    /// With `#` for the move's number, `$` for the move, `^` for it in capitals and `%` for its count.
    pub move_line: &'static str,
    /// With `@` for the depth, `%` for the total and `&` for it with commas.
    pub total_line: &'static str,
}

const fn dialect(
    name: &'static str,
    manner: Manner,
    command: &'static str,
    move_line: &'static str,
    total_line: &'static str,
) -> Dialect {
    Dialect { name, manner, command, move_line, total_line }
}

pub const DIALECTS: &[Dialect] = &[
    dialect("stockfish", Manner::Uci, "go perft", "$: %\n", "\nNodes searched: %\n\n"),
    dialect("plain", Manner::Uci, "perft", "$ %\n", "\n%\n"),
    dialect("numbered", Manner::Uci, "divide", "#) $ - %\n", "Moves: #\nTotal: &\nTime: 3\n"),
    dialect("table", Manner::Uci, "splitperft", "| ^ | % | 0.002 s |\n", "& in 12ms (99 nps)\n"),
    dialect("threaded", Manner::Threaded, "go perft divide", "$\t%\n", "info depth @ nodes %\n"),
    dialect("no-total", Manner::Uci, "divide", "$ -> %\n", ""),
    dialect("bare", Manner::Bare, "perft", "$: %\n", "Nodes: %\n"),
    dialect("script", Manner::Script, "", "$ %\n", "\n%\n"),
    dialect("json", Manner::Uci, "perft divide", "[%, \"$\"]\n", "{\"perft@\": %}\n"),
    dialect("totals", Manner::Uci, "perft", "", "%\n"),
    dialect("xboard", Manner::Xboard, "perft", "", "Raw nodes for depth @: %\nTime : 0.00\n"),
    dialect(
        "summaries",
        Manner::Threaded,
        "perft",
        "$: %\n",
        "perft & leaves in 3ms\nperft 99& moves generated\n",
    ),
    dialect("no-perft", Manner::Uci, "bench", "", "\n"),
];

impl Dialect {
    pub fn report(&self, depth: u32, divide: &[(String, u64)], total: u64) -> String {
        let mut text = String::new();
        for (number, (mv, count)) in (1..).zip(divide) {
            let line = self.move_line.replace('#', &u32::to_string(&number));
            let line = line.replace('$', mv).replace('^', &mv.to_uppercase());
            text += &line.replace('%', &count.to_string());
        }
        let total = total.to_string();
        let groups: Vec<_> =
            total.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let line = self.total_line.replace('@', &depth.to_string());
        let line = line.replace('#', &divide.len().to_string());
        text + &line.replace('%', &total).replace('&', &groups.join(","))
    }
}
