//! The standings as text and as JSON.

use halfmove_arena::{Estimate, GameRecord, Hypothesis, Sprt, Standings};
use serde_json::{Value, json};

pub struct Report {
    pub names: [String; 2],
    pub sprt: Option<Sprt>,
}

impl Report {
    /// One line for a game that has just ended.
    pub fn game(&self, record: &GameRecord, standings: &Standings) -> String {
        let ([white, black], result) = (&record.names, record.result());
        let mut line =
            format!("{:>4}  {white} - {black}  {result}, {}", record.number, record.ending);
        line += &format!("  [{}", score(standings));
        if let Some(sprt) = self.sprt {
            line += &format!(", LLR {:.2}", sprt.llr(standings.pairs));
        }
        line + "]"
    }

    pub fn text(&self, standings: &Standings) -> String {
        let ([first, second], pairs) = (&self.names, standings.pairs);
        let points = f64::from(standings.wins) + f64::from(standings.draws) / 2.0;
        let share = 100.0 * points / f64::from(standings.games());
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
        lines.join("\n")
    }

    pub fn json(&self, standings: &Standings) -> Value {
        let pairs = standings.pairs;
        let (elo, normalised) = (pairs.elo(), pairs.normalised_elo());
        json!({
            "engines": self.names,
            "games": standings.games(),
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
