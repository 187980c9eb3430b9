//! The results as text and as JSON.

use halfmove_engine::AnalystError;
use halfmove_engine::solve::{Attempt, Effort, Problem, Theme};
use serde_json::{Value, json};

use crate::console::{grouped, printable};
use crate::fields::score_json;

pub type Outcome<'a> = (&'a Problem, Result<Attempt, AnalystError>);

fn solution((_, attempt): &Outcome) -> Option<Effort> {
    attempt.as_ref().ok()?.solution
}

fn themes(results: &[Outcome]) -> Vec<Theme> {
    halfmove_engine::solve::themes(results.iter().map(|(problem, it)| (*problem, it.as_ref().ok())))
}

fn totals(themes: &[Theme]) -> (u64, u64) {
    (themes.iter().map(|it| it.points).sum(), themes.iter().map(|it| it.max_points).sum())
}

fn played(problem: &Problem, attempt: &Attempt) -> Option<String> {
    attempt.report.best_move().map(|mv| problem.position.san(mv).to_string())
}

/// What follows the file and line of a problem that was not solved.
pub fn miss((problem, attempt): &Outcome) -> Option<String> {
    let id = problem.id.as_ref().map(|id| format!(" {}:", id.escape_debug())).unwrap_or_default();
    let found = match attempt {
        Ok(Attempt { solution: Some(_), .. }) => return None,
        Ok(attempt) => {
            let best = attempt.report.best();
            let score = if best.is_scored() { format!(" ({})", best.score) } else { String::new() };
            format!("found {}{score}", played(problem, attempt).as_deref().unwrap_or("no move"))
        }
        Err(error) => printable(&error.cause).into_owned(),
    };
    Some(format!("{id} {found}, expected {}", problem.expected()))
}

pub fn text(results: &[Outcome]) -> String {
    let (themes, solved) = (themes(results), results.iter().filter_map(solution).count());
    let share = |points: u64, most: u64| 100.0 * points as f64 / most.max(1) as f64;
    let mut text = String::new();
    if themes.len() > 1 {
        text += &format!("\n{:>11}  {:>13}  {:>6}  Theme\n", "Solved", "Points", "Share");
        for Theme { name, positions, solved, points, max_points, .. } in &themes {
            let counts = (format!("{solved}/{positions}"), format!("{points}/{max_points}"));
            let (share, name) = (share(*points, *max_points), printable(name));
            text += &format!("{:>11}  {:>13}  {share:5.1}%  {name}\n", counts.0, counts.1);
        }
        text += "\n";
    }
    text += &format!("Solved {solved} of {}", results.len());
    if !themes.is_empty() {
        let (points, most) = totals(&themes);
        text += &format!(", with {points} of {most} points ({:.1}%)", share(points, most));
    }
    text + "\n"
}

/// The time to solution.
pub fn times(results: &[Outcome]) -> Option<String> {
    let efforts = results.iter().filter_map(solution);
    let (mut times, mut nodes): (Vec<_>, Vec<_>) =
        efforts.map(|it| (it.time.as_secs_f64(), it.nodes)).unzip();
    times.sort_by(f64::total_cmp);
    nodes.sort_unstable();
    let (longest, middle, total) = (times.last()?, times.len() / 2, times.iter().sum::<f64>());
    Some(format!(
        "Time to solution: median {:.3} s ({} nodes), longest {longest:.3} s, {total:.3} s in all",
        times[middle],
        grouped(nodes[middle])
    ))
}

pub fn json(results: &[Outcome], faults: &[(usize, String)]) -> Value {
    let result = |outcome @ (problem, attempt): &Outcome| {
        let (error, attempt) = (attempt.as_ref().err(), attempt.as_ref().ok());
        let best = attempt.map(|it| it.report.best());
        json!({
            "line": problem.line,
            "id": problem.id,
            "solved": solution(outcome).is_some(),
            "move": attempt.and_then(|it| played(problem, it)),
            "score": best.filter(|it| it.is_scored()).map(|it| score_json(it.score)),
            "depth": best.map_or(0, |it| it.depth),
            "nodes": attempt.map_or(0, |it| it.report.nodes),
            "solved_at": solution(outcome).map(|Effort { time, nodes, depth, .. }| {
                json!({"milliseconds": time.as_millis() as u64, "nodes": nodes, "depth": depth})
            }),
            "points": problem.max_points().map(|_| attempt.map_or(0, |it| it.points)),
            "error": error.map(|error| &error.cause),
        })
    };
    let fault = |(line, message): &(usize, String)| json!({"line": line, "message": message});
    let mut document = json!({
        "positions": results.len(),
        "solved": results.iter().filter_map(solution).count(),
        "results": Value::from_iter(results.iter().map(result)),
        "faults": Value::from_iter(faults.iter().map(fault)),
    });
    let themes = themes(results);
    if !themes.is_empty() {
        let (points, most) = totals(&themes);
        (document["points"], document["max_points"]) = (points.into(), most.into());
        let theme = |Theme { name, positions, solved, points, max_points, .. }| json!({"name": name, "positions": positions, "solved": solved, "points": points, "max_points": max_points});
        document["themes"] = themes.into_iter().map(theme).collect();
    }
    document
}
