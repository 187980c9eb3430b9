//! A tournament's table.

use halfmove_arena::{CrossTable, Rank, Standings};
use serde_json::{Map, Value, json};

pub fn lines(names: &[String], table: &CrossTable) -> Vec<String> {
    let ranking = table.ranking();
    let heads = ["", "Engine", "Elo", "+/-", "Games", "Points", "Score"].map(String::from);
    let places = (1..=ranking.len()).map(|place| place.to_string());
    let mut rows = vec![heads.into_iter().chain(places).collect::<Vec<_>>()];
    for (place, Rank { engine, results, elo, .. }) in (1..).zip(&ranking) {
        let or_none = |cell: Option<String>| cell.unwrap_or("-".to_owned());
        let mut row = vec![
            format!("{place}"),
            names[*engine].clone(),
            or_none(elo.map(|elo| format!("{:+.0}", elo.value.round() + 0.0))),
            or_none(elo.and_then(|elo| elo.error).map(|error| format!("{error:.0}"))),
            results.games().to_string(),
            format!("{:.1}", results.points()),
            format!("{:.1}%", 100.0 * results.points() / f64::from(results.games().max(1))),
        ];
        row.extend(ranking.iter().map(|other| {
            let met = table.against(*engine, other.engine);
            if met.games() == 0 { ".".to_owned() } else { format!("{:.1}", met.points()) }
        }));
        rows.push(row);
    }
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| {
            if at == 1 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.push("\nElo is from the mean, with its 95% interval. The last columns are points against each place.".to_owned());
    if ranking.iter().any(|rank| rank.elo.is_none()) {
        lines.push(
            "An engine has no Elo while its results are too one-sided to bound it.".to_owned(),
        );
    }
    let forfeiting = ranking.iter().filter(|rank| rank.results.forfeits[0] > 0);
    let forfeits: Vec<_> = forfeiting
        .map(|it| format!("{} by {}", it.results.forfeits[0], names[it.engine]))
        .collect();
    lines.extend((!forfeits.is_empty()).then(|| format!("Forfeits  {}", forfeits.join(", "))));
    lines
}

pub fn standings_json(names: &[String], table: &CrossTable) -> Value {
    let rank = |Rank { engine, results, elo, .. }| {
        let kinds = table.warnings(engine);
        let warnings: Map<_, _> = kinds
            .map(|(kind, games)| (kind.noun().to_lowercase().replace(' ', "_"), games.into()))
            .collect();
        json!({
            "name": names[engine],
            "games": results.games(),
            "points": results.points(),
            "elo": elo.map(|elo| elo.value),
            "elo_error": elo.and_then(|elo| elo.error),
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "forfeits": results.forfeits[0],
            "warnings": warnings,
        })
    };
    table.ranking().into_iter().map(rank).collect()
}

pub fn pairings_json(names: &[String], table: &CrossTable) -> Value {
    let pairing = |(engines, results): &([usize; 2], Standings)| {
        json!({
            "engines": engines.map(|engine| &names[engine]),
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "pairs": results.pairs.0,
            "elo": results.pairs.elo().map(|elo| elo.value),
            "elo_error": results.pairs.elo().and_then(|elo| elo.error),
        })
    };
    table.pairings().iter().map(pairing).collect()
}
