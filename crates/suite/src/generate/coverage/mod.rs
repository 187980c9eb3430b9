//! The suites whose positions are chosen for the features that they show; see docs/coverage.md.

mod feature;
mod observe;
mod scene;
mod search;
#[cfg(test)]
mod tests;

use halfmove_chess::{CastlingMode, Color};
use halfmove_perft::{Perft, PerftError};

use crate::Test;
use crate::random::Random;
use search::Choice;

/// Each test with its depth, in pairs with the colours swapped.
pub(super) fn tests(
    mode: CastlingMode,
    seed: u64,
    perft: &Perft,
) -> Result<Vec<(Test, u32)>, PerftError> {
    let is_chess960 = mode == CastlingMode::Chess960;
    let prefix = if is_chess960 { "chess960-" } else { "" };
    let mut tests = Vec::new();
    for Choice { scene, purpose } in
        search::cover(is_chess960, &mut Random::new(seed, "coverage"), perft)?
    {
        let wording = |scene, mover: Color| {
            let mut all = observe::features(scene, true).wordings.into_iter().flatten();
            all.find(|it| it.feature == purpose && it.mover == mover).map(|it| it.text)
        };
        let twin = scene.twin();
        let pair =
            if wording(&scene, Color::White).is_some() { [&scene, &twin] } else { [&twin, &scene] };
        for (scene, mover) in pair.into_iter().zip(Color::ALL) {
            let text = wording(scene, mover).expect("twins show the same features");
            let mut test = scene.test();
            test.name = Some(format!("{prefix}{text}-{}", mover.pick("white", "black")));
            tests.push((test, scene.depth));
        }
    }
    Ok(tests)
}
