//! A finding in words. A cause is named only if the edit that would refute it was tried.

use halfmove_chess::PieceKind;

use super::evidence::needs_counters;
use super::{Evidence, kind_of};
use crate::symptom::{Flaw, Specimen, Symptom};
use crate::{Fault, Notation, Question, Rule};

pub(crate) fn describe(evidence: &Evidence, found_in: &str, recipe: Vec<String>) -> Fault {
    let Specimen { question, symptom } = &evidence.specimen;
    let sentences = sentences(evidence).into_iter().map(|clause| {
        // A move is not capitalised.
        let is_move = clause.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        let (first, rest) = clause.split_at(usize::from(!is_move));
        format!("{}{rest}.", first.to_uppercase())
    });
    Fault {
        rule: kind_of(evidence).rule,
        explanation: sentences.collect::<Vec<_>>().join(" "),
        fen: question.fen(),
        moves: question.move_texts(),
        position: question.position(),
        chess960: question.notation != Notation::Standard,
        depth: question.depth,
        expected: symptom.expected,
        got: symptom.got,
        missing: symptom.texts(Flaw::Missing),
        illegal: symptom.texts(Flaw::Illegal),
        duplicate: symptom.texts(Flaw::Duplicate),
        in_doubt: evidence.trials.in_doubt.iter().map(|wrong| wrong.text.clone()).collect(),
        recipe,
        transcript: symptom.breakdown.as_ref().map(|it| it.transcript.clone()).unwrap_or_default(),
        found_in: found_in.to_owned(),
        sightings: 1,
    }
}

fn sentences(evidence: &Evidence) -> Vec<String> {
    let Specimen { question, symptom } = &evidence.specimen;
    let trials = &evidence.trials;
    let is_listing = trials.abilities.fixed_depth == Some(1);
    let mut story = vec![if let Some(breakdown) = &symptom.breakdown {
        let task = format!("to count this position to depth {}", question.depth);
        format!(
            "asked {}, {}",
            if is_listing { "about this position" } else { &task },
            breakdown.what
        )
    } else if symptom.refused {
        "the engine refuses this position, and answers about the one that it held before".to_owned()
    } else if question.depth > 1 {
        disagreement(evidence)
    } else if let Some(last) = unplayed_move(question, symptom) {
        return vec![
            format!("the engine did not play {last}: it lists the moves of the position before"),
            "look at how it reads a move's text".to_owned(),
        ];
    } else if symptom.got == Some(0) && symptom.expected > 1 && !is_listing {
        "the engine finds no move at all, although this is neither mate nor stalemate. Perft \
         counts on through every kind of draw"
            .to_owned()
    } else {
        wrong_move(evidence)
    }];
    if !evidence.repeatable {
        story.push(
            "it could not be confirmed in a fresh process, so the answer may have been misread; \
             if not, look for a race between threads or for uninitialised memory"
                .to_owned(),
        );
        return story;
    }
    if symptom.breakdown.is_none() && !symptom.refused {
        story.extend(cause(evidence));
        story.extend(ingredient(evidence));
    }
    if needs_counters(&question.start) {
        story.push("with the FEN's counters at 0 1, the fault goes away".to_owned());
    }
    story
}

/// Where in the engine the fault lies, as far as the trials show.
fn cause(evidence: &Evidence) -> Option<String> {
    let (question, trials) = (&evidence.specimen.question, &evidence.trials);
    let moves = question.move_texts().join(" ");
    let table = if question.depth > 2 { ", or in the key of a perft table" } else { "" };
    Some(if !evidence.prelude.is_empty() {
        "a fresh process answers rightly, so something survives from the earlier question: clear \
         every field, and any table, when a position is loaded"
            .to_owned()
    } else if let Some(rights) = &trials.right_when_spelt {
        format!(
            "the answer is right when the castling rights are spelt `{rights}`, so the fault is in \
             reading the FEN's castling field"
        )
    } else if question.depth > 1 && trials.abilities.fixed_depth.is_some() {
        "its perft has a fixed depth, so the fault could not be traced to one move, and its cause is unsure".to_owned()
    } else if question.depth > 1 && trials.abilities.plays_moves {
        format!(
            "the fault vanishes on descent, so the move generator is not to blame. It is unsure what \
             is: most likely it lies in what undoing a move restores{table}"
        )
    } else if question.depth > 1 {
        format!(
            "the fault vanishes on descent, where each position is loaded afresh, so the move generator \
             is not to blame. The engine takes no moves after a FEN, so it is unsure whether it lies \
             in making a move or in undoing one{table}"
        )
    } else if !trials.right_the_other_way {
        let doubt = "this is inferred from the move that the engine chose, and pieces may be here only to force that choice";
        return trials.abilities.shows_few_moves.then(|| doubt.to_owned());
    } else if moves.is_empty() {
        "the answer is right when the position is reached by a move, so the fault is in reading the FEN".to_owned()
    } else {
        let parser = ". Perft is right over the same moves, so look at the code that reads and plays the moves that it is sent";
        format!(
            "the answer is right when the same position is loaded as a FEN, so the fault is in playing {moves}{}",
            if trials.right_in_perft { parser } else { "" }
        )
    })
}

/// The state that the fault was shown to need, where the wrong move does not already say so.
fn ingredient(evidence: &Evidence) -> Option<String> {
    let (question, trials) = (&evidence.specimen.question, &evidence.trials);
    let rule = evidence.culprit().filter(|_| question.depth == 1).map(|(_, verdict)| verdict.rule);
    let position = question.position();
    let others = position.occupied() & !position.by_kind(PieceKind::King);
    let needed = if trials.right_when_spelt.is_some() {
        return None;
    } else if trials.right_without_rights && rule != Some(Rule::Castling) {
        "the castling rights"
    } else if trials.right_without_en_passant && rule != Some(Rule::EnPassant) {
        "the en passant square"
    } else if question.depth > 1 && others.any() && others == position.by_kind(PieceKind::Pawn) {
        "the pawns, which points to en passant or promotion"
    } else {
        return None;
    };
    Some(format!("it goes away without {needed}"))
}

fn wrong_move(evidence: &Evidence) -> String {
    let (symptom, trials) = (&evidence.specimen.symptom, &evidence.trials);
    let counts = format!(
        "the engine's count of moves is {}, and the right one is {}",
        symptom.got.unwrap_or_default(),
        symptom.expected
    );
    let Some((wrong, verdict)) = evidence.culprit() else {
        return format!(
            "{counts}, but no one move accounts for the difference, so the cause is unsure"
        );
    };
    let flaw = match wrong.flaw {
        Flaw::Illegal => "is illegal",
        Flaw::Missing => "is missing",
        Flaw::Duplicate => "comes twice",
    };
    let finding = format!("{} {flaw}: {}", wrong.text, verdict.reason);
    match (trials.in_doubt.is_empty(), trials.is_sure) {
        (true, _) => finding,
        (false, true) => format!(
            "{counts}. It lists none, but its totals in nearby positions suggest that {finding}"
        ),
        (false, false) => format!(
            "{counts}. It lists none, and its totals in nearby positions leave it unsure which is wrong. Most likely {finding}"
        ),
    }
}

fn disagreement(evidence: &Evidence) -> String {
    let Specimen { question, symptom } = &evidence.specimen;
    let (depth, expected, got) =
        (question.depth, symptom.expected, symptom.got.unwrap_or_default());
    if evidence.trials.abilities.fixed_depth.is_some() {
        return format!(
            "at depth {depth} the engine counts {got}, and the right count is {expected}"
        );
    }
    match (symptom.miscounts.first(), symptom.wrong_moves.first()) {
        (Some(miscount), _) => format!(
            "at depth {depth} the engine counts {} below {}, yet asked about the position after \
             that move it counts {}, which is right",
            miscount.got,
            question.text(miscount.mv),
            miscount.expected
        ),
        (None, Some(wrong)) => {
            format!(
                "the move list is right at depth 1, yet wrong about {} at depth {depth}",
                wrong.text
            )
        }
        (None, None) => format!(
            "at depth {depth} the engine's total is {got}, yet its counts after each move add up \
             to {expected}, which is right"
        ),
    }
}

/// The last move, if the generator's list is that of the position before it.
fn unplayed_move(question: &Question, symptom: &Symptom) -> Option<String> {
    let last = *question.moves.last()?;
    let before = question.position_after(question.moves.len() - 1).legal_moves();
    let mut texts: Vec<String> = before.iter().map(|&mv| question.text(mv)).collect();
    texts.sort();
    (texts == symptom.texts(Flaw::Illegal)).then(|| question.text(last))
}
