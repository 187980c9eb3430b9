//! Making the data set, or another like it.

mod coverage;
mod designed;
mod features;
mod playout;
mod themes;

use std::collections::HashSet;

use halfmove_chess::{CastlingMode, Color, Position};
use halfmove_perft::Perft;

use crate::random::Random;
use crate::test::plain_fen;
use crate::{Builtin, FillError, Progress, Test, fill};
use themes::Theme;

const SEED: u64 = 1;
const DEPTH: u32 = 6;
const CHESS960_STARTS: usize = 960;

/// What to generate. [`Recipe::new`] gives the recipe of a built-in suite, whose fields can be changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The kind of suite.
    pub suite: Builtin,
    /// The seed of the random games. A recipe gives the same suite on every machine.
    pub seed: u64,
    /// How many positions, if not as many as the built-in suite has. A coverage suite is only cut short.
    pub positions: Option<usize>,
    /// The deepest count, if not the built-in suite's.
    pub depth: Option<u32>,
}

impl Recipe {
    /// The recipe that made `suite`.
    pub fn new(suite: Builtin) -> Recipe {
        Recipe { suite, seed: SEED, positions: None, depth: None }
    }

    /// Whether the positions are drawn at random. The others are a fixed list, on which `seed`
    /// and `positions` have no effect.
    pub fn is_random(&self) -> bool {
        !matches!(self.suite, Builtin::Quick | Builtin::Unreachable)
    }
}

/// Chooses the positions of a suite, and counts each at every depth.
///
/// ```
/// use halfmove_perft::{Options, Perft};
/// use halfmove_suite::{Builtin, Recipe};
///
/// let mut recipe = Recipe::new(Builtin::Chess960);
/// (recipe.seed, recipe.positions, recipe.depth) = (7, Some(10), Some(2));
/// let tests = halfmove_suite::generate(&recipe, &Perft::new(Options::default())?, |_| {})?;
/// assert_eq!((tests.len(), tests[0].counts.len()), (10, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    recipe: &Recipe,
    perft: &Perft,
    on_progress: impl FnMut(Progress) + Send,
) -> Result<Vec<Test>, FillError> {
    let at_full_depth = |tests: Vec<Test>| tests.into_iter().map(|test| (test, DEPTH)).collect();
    let chosen: Vec<(Test, u32)> = match recipe.suite {
        Builtin::Quick => designed::tests(include_str!("../../data/designs/quick.txt")),
        Builtin::Unreachable => designed::tests(include_str!("../../data/designs/unreachable.txt")),
        Builtin::Standard => at_full_depth(standard(recipe)),
        Builtin::Chess960 => at_full_depth(chess960(recipe)),
        Builtin::Coverage => coverage::tests(CastlingMode::Standard, recipe.seed, perft)?,
        Builtin::Coverage960 => coverage::tests(CastlingMode::Chess960, recipe.seed, perft)?,
    };
    let (mut tests, depths): (Vec<Test>, Vec<Vec<u32>>) = chosen
        .into_iter()
        .take(recipe.positions.filter(|_| recipe.is_random()).unwrap_or(usize::MAX))
        .map(|(test, depth)| (test, (1..=recipe.depth.unwrap_or(depth)).collect()))
        .unzip();
    fill::carry_out(&fill::plan(&tests, &depths)?, &mut tests, perft, on_progress)?;
    Ok(tests)
}

fn standard(recipe: &Recipe) -> Vec<Test> {
    let wanted = recipe.positions.unwrap_or(total_share(themes::STANDARD));
    from_games(themes::STANDARD, wanted, recipe.seed, CastlingMode::Standard)
}

fn chess960(recipe: &Recipe) -> Vec<Test> {
    let usual = CHESS960_STARTS + total_share(themes::CHESS960);
    let wanted = recipe.positions.unwrap_or(usual);
    let starts = wanted.min(usual) * CHESS960_STARTS / usual;
    let numbers = (0..starts).map(|index| index * CHESS960_STARTS / starts);
    let mut tests: Vec<Test> = numbers
        .map(|number| {
            let position = Position::chess960(number as u32).expect("the number is below 960");
            named(format!("start-{number}"), &position, CastlingMode::Chess960)
        })
        .collect();
    tests.extend(from_games(
        themes::CHESS960,
        wanted - starts,
        recipe.seed,
        CastlingMode::Chess960,
    ));
    tests
}

fn total_share(themes: &[Theme]) -> usize {
    themes.iter().map(|theme| theme.share).sum()
}

/// `wanted` different positions, shared out among the themes, with each side to move in turn.
fn from_games(themes: &[Theme], wanted: usize, seed: u64, mode: CastlingMode) -> Vec<Test> {
    let (mut tests, mut seen) = (Vec::new(), HashSet::new());
    for (index, theme) in themes.iter().enumerate() {
        let mut random = Random::new(seed, theme.name);
        let quota = wanted * total_share(&themes[..=index]) / total_share(themes) - tests.len();
        for number in 1..=quota {
            let turn = Color::ALL[tests.len() % 2];
            let position = loop {
                match playout::find(theme, mode, turn, &mut random) {
                    Some(position) if seen.insert(position.key()) => break position,
                    _ => {}
                }
            };
            tests.push(named(format!("{}-{number}", theme.name), &position, mode));
        }
    }
    tests
}

fn named(name: String, position: &Position, mode: CastlingMode) -> Test {
    let mut test = Test::new(&plain_fen(position, mode), None).expect("a position's FEN is sound");
    test.name = Some(name);
    test
}
