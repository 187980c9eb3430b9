//! Scored suites, such as STS: points for several moves, added up by theme.

use std::collections::HashMap;

use halfmove_chess::Move;
use halfmove_chess::epd::Epd;

use super::{Attempt, Problem};

/// The results of the problems that share a theme.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Their `id` without its number; empty for those with none.
    pub name: String,
    /// How many there are.
    pub positions: usize,
    /// How many were solved.
    pub solved: usize,
    /// The points earned.
    pub points: u64,
    /// The points of the best moves.
    pub max_points: u64,
}

/// Reads `c0 "f5=10, Bf2=3"`, or else `c8 "10 3"; c9 "f4f5 d4f2"`. Other comments give no points.
pub(super) fn read(epd: &Epd) -> Result<Vec<(Move, u32)>, String> {
    let words = |opcode| {
        let operands = epd.operands(opcode).unwrap_or_default().iter();
        operands.flat_map(|text| text.split([',', ' '])).filter(|word| !word.is_empty())
    };
    let is_points = |(mv, points): &(&str, &str)| {
        points.parse::<u32>().is_ok()
            && (mv.contains(|c: char| c.is_ascii_digit()) || mv.contains('-'))
    };
    let listed: Option<Vec<_>> =
        words("c0").map(|word| word.rsplit_once('=').filter(is_points)).collect();
    let paired: Option<Vec<_>> =
        words("c9").zip(words("c8")).map(|it| Some(it).filter(is_points)).collect();
    let mut fault = None;
    for list in [listed, paired].into_iter().flatten() {
        let moves = list.iter().map(|(mv, points)| {
            epd.position.parse_move(mv).map(|mv| (mv, points.parse().unwrap_or(0)))
        });
        let (sound, unsound): (Vec<_>, Vec<_>) = moves.partition(Result::is_ok);
        match unsound.into_iter().find_map(Result::err) {
            _ if sound.is_empty() => {}
            Some(error) => fault = fault.or(Some(format!("a move with points: {error}"))),
            None => return Ok(sound.into_iter().flatten().collect()),
        }
    }
    fault.map_or(Ok(Vec::new()), Err)
}

/// The themes of the problems that give points, in their order. `None` is a failed search.
pub fn themes<'a>(
    results: impl IntoIterator<Item = (&'a Problem, Option<&'a Attempt>)>,
) -> Vec<Theme> {
    let (mut themes, mut places) = (Vec::<Theme>::new(), HashMap::new());
    for (problem, attempt) in results {
        let Some(most) = problem.max_points() else { continue };
        let id = problem.id.as_deref().unwrap_or_default();
        let name = id
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end_matches(['.', ' ', '-', '_', '#']);
        // STS spells some themes in several ways, but each has its own number.
        let key = name.split_once(')').filter(|_| name.starts_with("STS(")).map_or(name, |it| it.0);
        let place = *places.entry(key).or_insert_with(|| {
            themes.push(Theme { name: name.to_owned(), ..Theme::default() });
            themes.len() - 1
        });
        let theme = &mut themes[place];
        theme.positions += 1;
        theme.solved += usize::from(attempt.is_some_and(|it| it.solution.is_some()));
        theme.points += u64::from(attempt.map_or(0, |it| it.points));
        theme.max_points += u64::from(most);
    }
    themes
}
