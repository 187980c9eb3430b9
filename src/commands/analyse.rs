//! `halfmove analyse`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use halfmove_chess::{CastlingMode, MAX_MOVES, Position};
use halfmove_engine::{Bound, Control, Limits, Line, Report, Score, Wdl};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::args::{PositionArgs, SearchArgs};
use crate::console::{self, grouped};
use crate::fields::score_json;
use crate::status::{Status, interrupt_flag};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Show the best lines in a position
///
/// Scores are in pawns and for White; #3 is a mate in three. With no limit the search takes five
/// seconds. Ctrl-C ends it early and shows what it has found.
#[derive(clap::Args)]
#[command(visible_alias = "analyze")]
pub struct Args {
    /// How many lines to show
    #[arg(long, visible_alias = "multipv", value_name = "N", default_value_t = 3,
          value_parser = clap::value_parser!(u16).range(1..=MAX_MOVES as i64))]
    lines: u16,

    /// Search until Ctrl-C
    #[arg(long, conflicts_with_all = ["movetime", "depth", "nodes"])]
    infinite: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let (game, mode) = args.position.resolve()?;
    let position = game.position();
    let mut engine = args.search.engine()?;
    let default = if args.infinite { Limits::default() } else { Limits::movetime(DEFAULT_TIME) };
    let mut limits = args.search.limits().unwrap_or(default);
    limits.multipv = args.lines.into();
    let control = Control::from(interrupt_flag()?);

    let mut live = LiveRows::default();
    let report = engine.analyse(&game, &limits, &control, &mut |report| {
        // The echo of Ctrl-C pushes the first row out of reach of the erasing, so it is left blank.
        let rows = report.lines.iter().map(|line| row(position, line));
        live.show([String::new()].into_iter().chain(rows).chain([effort(report)]));
    });
    drop(live);
    engine.take_remarks().iter().for_each(console::warn);
    let report = report?;

    if args.json {
        console::print_json(&to_json(position, mode, &report, !args.search.is_for_other_engine()))?;
    } else if let (Some(outcome), None) = (game.outcome(), report.best_move()) {
        writeln!(console::stdout(), "There is no move: {outcome}.")?;
    } else {
        for line in &report.lines {
            writeln!(console::stdout(), "{}", row(position, line))?;
        }
        console::note(effort(&report));
    }
    Ok(if control.is_stopped() { Status::Interrupted } else { Status::Success })
}

fn for_white(position: &Position, line: &Line) -> Score {
    position.turn().pick(line.score, -line.score)
}

fn row(position: &Position, line: &Line) -> String {
    let score =
        if line.is_scored() { for_white(position, line).to_string() } else { "?".to_owned() };
    format!("{score:>7}  {}", position.san_line(&line.moves))
}

fn effort(report: &Report) -> String {
    let (depth, seconds) = (report.best().depth, report.elapsed.as_secs_f64());
    let (nodes, speed) = (grouped(report.nodes), grouped(report.nodes_per_second()));
    format!("depth {depth}, {nodes} nodes in {seconds:.1} s, {speed} a second")
}

/// The chances are fitted to halfmove's own scores.
fn to_json(position: &Position, mode: CastlingMode, report: &Report, has_chances: bool) -> Value {
    let lines = report.lines.iter().map(|line| {
        let Wdl { win, draw, loss } = line.wdl();
        json!({
            "score": line.is_scored().then(|| score_json(for_white(position, line))),
            "exact": line.bound == Bound::Exact,
            "wdl": has_chances.then(|| position.turn().pick([win, draw, loss], [loss, draw, win])),
            "depth": line.depth,
            "moves": Value::from_iter(line.moves.iter().map(|mv| mv.to_uci(mode).to_string())),
            "san": position.san_line(&line.moves),
        })
    });
    json!({
        "fen": position.to_string(),
        "nodes": report.nodes,
        "milliseconds": report.elapsed.as_millis() as u64,
        "lines": Value::from_iter(lines),
    })
}

/// Rows that are redrawn in place on a terminal, cut to its width, and gone when dropped.
#[derive(Default)]
struct LiveRows {
    rows: Vec<ProgressBar>,
    screen: MultiProgress,
}

impl LiveRows {
    fn show(&mut self, texts: impl Iterator<Item = String>) {
        for (index, text) in texts.enumerate() {
            if index == self.rows.len() {
                let style =
                    ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
                let row = self.screen.add(ProgressBar::no_length().with_style(style));
                // Iterations come in bursts, and the last of a burst must not stay undrawn.
                if index == 0 {
                    row.enable_steady_tick(Duration::from_millis(200));
                }
                self.rows.push(row);
            }
            self.rows[index].set_message(text);
        }
    }
}
