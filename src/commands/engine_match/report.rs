//! The standings as text and as JSON.

use halfmove_arena::{CrossTable, Estimate, GameRecord, Hypothesis, Sprt, Standings};
use serde_json::{Value, json};

use super::cross_table;
use crate::console::amount;

pub struct Report {
    pub names: Vec<String>,
    pub sprt: Option<Sprt>,
}

impl Report {
    /// One line for a game that has just ended.
    pub fn game(&self, record: &GameRecord, table: &CrossTable) -> String {
        let ([white, black], result) = (&record.names, record.result());
        let line = format!("{:>4}  {white} - {black}  {result}, {}", record.number, record.ending);
        if self.names.len() > 2 {
            return line;
        }
        let standings = table.against_all(0);
        let llr = self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(standings.pairs)));
        format!("{line}  [{}{}]", score(&standings), llr.unwrap_or_default())
    }

    /// The state of the run, for the live line.
    pub fn progress(&self, table: &CrossTable) -> String {
        if self.names.len() > 2 {
            let ranking = table.ranking().into_iter();
            let places =
                ranking.map(|it| format!("{} {}", self.names[it.engine], it.results.points()));
            return places.collect::<Vec<_>>().join(", ");
        }
        let standings = table.against_all(0);
        let mut parts = vec![score(&standings)];
        if let Some(Estimate { value, error: Some(error), .. }) = standings.pairs.elo() {
            parts.push(format!("Elo {value:+.1} +/- {error:.1}"));
        }
        parts.extend(self.sprt.map(|sprt| {
            let [low, high] = sprt.thresholds();
            format!("LLR {:.2} in ({low:.2}, {high:.2})", sprt.llr(standings.pairs))
        }));
        parts.join(", ")
    }

    pub fn text(&self, table: &CrossTable) -> String {
        let mut lines = match &self.names[..] {
            [first, second] => self.duel([first, second], &table.against_all(0)),
            names => cross_table::lines(names, table),
        };
        for (engine, name) in self.names.iter().enumerate() {
            let kinds = table.warnings(engine);
            let kinds: Vec<_> = kinds
                .map(|(kind, games)| format!("{} in {}", kind.noun(), amount(games, "game")))
                .collect();
            lines.extend(
                (!kinds.is_empty()).then(|| format!("Warnings  {name}: {}", kinds.join(", "))),
            );
        }
        lines.join("\n")
    }

    fn duel(&self, [first, second]: [&str; 2], standings: &Standings) -> Vec<String> {
        let pairs = standings.pairs;
        let share = 100.0 * standings.points() / f64::from(standings.games());
        let elo = match pairs.elo() {
            Some(elo) => interval(elo),
            None if pairs.total() == 0 => "unknown until a pair of games has finished".to_owned(),
            None => "unbounded: one engine has every point".to_owned(),
        };
        let mut lines = vec![
            format!("{first} against {second}"),
            format!("Games     {}: {}, {share:.1}%", standings.games(), score(standings)),
            format!("Pairs     {:?} with 0, 0.5, 1, 1.5 and 2 points", pairs.0),
            format!("Elo       {elo}"),
        ];
        lines.extend(pairs.normalised_elo().map(|elo| format!("nElo      {}", interval(elo))));
        if let Some(sprt) = self.sprt {
            let ([elo0, elo1], [low, high]) = (sprt.elos(), sprt.thresholds());
            let verdict = match sprt.verdict(pairs) {
                Some(Hypothesis::H1) => "passed (H1 accepted)",
                Some(Hypothesis::H0) => "failed (H0 accepted)",
                None => "undecided",
            };
            let llr = sprt.llr(pairs);
            lines.push(format!(
                "SPRT      [{elo0}, {elo1}] {verdict}: LLR {llr:.2} in ({low:.2}, {high:.2})"
            ));
        }
        if standings.forfeits != [0, 0] {
            let [ours, theirs] = standings.forfeits;
            lines.push(format!("Forfeits  {ours} by {first}, {theirs} by {second}"));
        }
        lines
    }

    pub fn json(&self, table: &CrossTable) -> Value {
        let standings = table.against_all(0);
        let pairs = standings.pairs;
        let (elo, normalised) = (pairs.elo(), pairs.normalised_elo());
        json!({
            "engines": self.names,
            "games": table.games(),
            "wins": standings.wins,
            "draws": standings.draws,
            "losses": standings.losses,
            "pairs": pairs.0,
            "elo": elo.map(|elo| elo.value),
            "elo_error": elo.and_then(|elo| elo.error),
            "nelo": normalised.map(|elo| elo.value),
            "nelo_error": normalised.and_then(|elo| elo.error),
            "forfeits": standings.forfeits[0],
            "opponent_forfeits": standings.forfeits[1],
            "sprt": self.sprt.map(|sprt| json!({
                "bounds": sprt.elos(),
                "llr": sprt.llr(pairs),
                "thresholds": sprt.thresholds(),
                "accepted": sprt.verdict(pairs).map(|hypothesis| format!("{hypothesis:?}")),
            })),
            "standings": cross_table::standings_json(&self.names, table),
            "pairings": cross_table::pairings_json(&self.names, table),
        })
    }
}

fn score(standings: &Standings) -> String {
    format!("+{} ={} -{}", standings.wins, standings.draws, standings.losses)
}

fn interval(Estimate { value, error, .. }: Estimate) -> String {
    match error {
        Some(error) => format!("{value:+.2} +/- {error:.2} (95%)"),
        None => format!("{value:+.2}, with no interval: the pairs are too few or too alike"),
    }
}
