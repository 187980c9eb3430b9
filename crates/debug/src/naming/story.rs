//! From a shrunk specimen to a finding: its rule, its group and its explanation.

use halfmove_chess::{PieceKind, Position};

use super::{Verdict, judge, special_rule};
use crate::symptom::{Flaw, Specimen, Symptom, WrongMove};
use crate::{BreakdownKind, Fault, Notation, Question, Rule};

/// What it takes to see a fault. The plainer origins are reported first, since they may be the
/// cause of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    /// Loading a FEN.
    Position,
    /// Playing moves after it.
    Moves,
    /// Asking other questions first.
    EarlierQuestions,
    /// Counting deeper than one ply.
    Tree,
    /// The wrong answer came only once.
    Chance,
    Breakdown,
}

/// Findings of one kind are taken for repeats of one fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub origin: Origin,
    pub rule: Rule,
    clause: &'static str,
}

/// A specimen and what further questions have shown about it.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub specimen: Specimen,
    /// What must be asked before it.
    pub prelude: Vec<Question>,
    pub in_doubt: Vec<WrongMove>,
    /// Whether the answer is right if the position comes the other way: by FEN if it came by
    /// moves, and by moves if it came by FEN.
    pub right_the_other_way: bool,
    pub repeatable: bool,
}

impl Evidence {
    pub fn new(specimen: Specimen) -> Evidence {
        let (prelude, in_doubt) = Default::default();
        Evidence { specimen, prelude, in_doubt, right_the_other_way: false, repeatable: true }
    }

    /// The wrong move with the earliest rule.
    fn culprit(&self) -> Option<(&WrongMove, Verdict)> {
        let position = self.specimen.question.position();
        let moves = self.specimen.symptom.wrong_moves.iter().chain(&self.in_doubt);
        moves.map(|wrong| (wrong, judge(&position, wrong))).min_by_key(|(_, verdict)| verdict.rule)
    }
}

pub(crate) fn kind_of(evidence: &Evidence) -> Kind {
    let Specimen { question, symptom } = &evidence.specimen;
    let kind = |origin, rule, clause| Kind { origin, rule, clause };
    if let Some(breakdown) = &symptom.breakdown {
        return Kind::of_breakdown(breakdown.kind);
    }
    let verdict = evidence.culprit().map(|(_, verdict)| verdict);
    // With the board out of step any move may be wrong, so only the special ones say anything,
    // and the rights that shrinking could not take away.
    let played = question.moves.iter().filter_map(|&mv| special_rule(mv));
    let listed = verdict.iter().map(|it| it.rule).filter(|&rule| rule <= Rule::Promotion);
    let rights = question.start.castling_rooks().any().then_some(Rule::Castling);
    let passed = question.start.passed_square().map(|_| Rule::EnPassant);
    let history_rule =
        played.chain(listed).chain(rights).chain(passed).min().unwrap_or(Rule::State);
    match verdict {
        _ if symptom.refused => kind(Origin::Breakdown, Rule::Protocol, "refusal"),
        _ if !evidence.repeatable => kind(Origin::Chance, Rule::State, ""),
        _ if !evidence.prelude.is_empty() => kind(Origin::EarlierQuestions, history_rule, ""),
        _ if question.depth > 1 => kind(Origin::Tree, Rule::State, ""),
        _ if !question.moves.is_empty() => kind(Origin::Moves, history_rule, ""),
        _ if needs_counters(&question.start) => kind(Origin::Position, Rule::State, "counters"),
        Some(verdict) => kind(Origin::Position, verdict.rule, verdict.clause),
        None if symptom.miscounts.is_empty() => kind(Origin::Position, Rule::PieceMove, "total"),
        None => kind(Origin::Position, Rule::State, "total"),
    }
}

impl Kind {
    pub fn of_breakdown(breakdown: BreakdownKind) -> Kind {
        let clause = match breakdown {
            BreakdownKind::Crash => "crash",
            BreakdownKind::Hang => "hang",
            BreakdownKind::Flood => "flood",
            BreakdownKind::Unreadable => "unreadable",
        };
        Kind { origin: Origin::Breakdown, rule: Rule::Protocol, clause }
    }
}

/// Shrinking resets the counters whenever it can.
fn needs_counters(start: &Position) -> bool {
    start.halfmove_clock() > 0 || start.fullmove_number() > 1
}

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
        in_doubt: evidence.in_doubt.iter().map(|wrong| wrong.text.clone()).collect(),
        recipe,
        transcript: symptom.breakdown.as_ref().map(|it| it.transcript.clone()).unwrap_or_default(),
        found_in: found_in.to_owned(),
        sightings: 1,
    }
}

fn sentences(evidence: &Evidence) -> Vec<String> {
    let Specimen { question, symptom } = &evidence.specimen;
    let mut story = Vec::new();
    let mut say = |sentence: &str| story.push(sentence.to_owned());
    if let Some(breakdown) = &symptom.breakdown {
        say(&format!(
            "asked to count this position to depth {}, {}",
            question.depth, breakdown.what
        ));
    } else if symptom.refused {
        say("the engine refuses this position, and answers about the one that it held before");
    } else if question.depth > 1 {
        say(&disagreement(question, symptom));
    } else if let Some(last) = unplayed_move(question, symptom) {
        say(&format!("the engine did not play {last}: it lists the moves of the position before"));
        say("look at how it reads a move's text");
        return story;
    } else if symptom.got == Some(0) && symptom.expected > 1 {
        say("the engine finds no move at all, although this is neither mate nor stalemate");
        say("perft counts on through every kind of draw");
    } else {
        say(&wrong_move(evidence));
    }

    if !evidence.repeatable {
        say("a fresh process then answered rightly, so look for a race between threads, \
             uninitialised memory, or a table that outlives its position");
    } else if !evidence.prelude.is_empty() && !symptom.refused {
        say("a fresh process answers rightly, so something survives from the earlier question: \
             clear every field, and any table, when a position is loaded");
    } else if question.depth > 1 && symptom.breakdown.is_none() && !symptom.refused {
        say("the fault vanishes on descent, so the move generator is not to blame: look at what \
             undoing a move restores, and at what the key of any perft table leaves out");
        story.extend(ingredients(question));
    } else if evidence.right_the_other_way && question.moves.is_empty() {
        say("the answer is right when the position is reached by a move, so the fault is in \
             reading the FEN");
    } else if evidence.right_the_other_way {
        say(&format!(
            "the answer is right when the same position is loaded as a FEN, so the fault is in \
             playing {}",
            question.move_texts().join(" ")
        ));
    }
    if needs_counters(&question.start) && evidence.repeatable {
        story.push("with the FEN's counters at 0 1, the fault goes away".to_owned());
    }
    story
}

fn wrong_move(evidence: &Evidence) -> String {
    let symptom = &evidence.specimen.symptom;
    let counts = format!(
        "the engine's count of moves is {}, and the right one is {}",
        symptom.got.unwrap_or_default(),
        symptom.expected
    );
    let Some((wrong, verdict)) = evidence.culprit() else {
        return format!("{counts}, but no one move accounts for the difference");
    };
    let flaw = match wrong.flaw {
        Flaw::Illegal => "is illegal",
        Flaw::Missing => "is missing",
        Flaw::Duplicate => "comes twice",
    };
    let finding = format!("{} {flaw}: {}", wrong.text, verdict.reason);
    if evidence.in_doubt.is_empty() {
        finding
    } else {
        format!(
            "{counts}. It lists none, but its totals in nearby positions suggest that {finding}"
        )
    }
}

fn disagreement(question: &Question, symptom: &Symptom) -> String {
    let (depth, expected, got) =
        (question.depth, symptom.expected, symptom.got.unwrap_or_default());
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

/// The state that is left in a shrunk position is state that the fault needs.
fn ingredients(question: &Question) -> Option<String> {
    let position = question.position();
    let is_only_pawns = (position.occupied() & !position.by_kind(PieceKind::Pawn)).count() == 2;
    let needed = if position.castling_rooks().any() {
        "the castling rights"
    } else if position.passed_square().is_some() {
        "the en passant square"
    } else if is_only_pawns && position.occupied().count() > 2 {
        "the pawns, which points to en passant or promotion"
    } else {
        return None;
    };
    Some(format!("it goes away without {needed}"))
}

/// The last move, if the generator's list is that of the position before it.
fn unplayed_move(question: &Question, symptom: &Symptom) -> Option<String> {
    let last = *question.moves.last()?;
    let before = question.position_after(question.moves.len() - 1).legal_moves();
    let mut texts: Vec<String> = before.iter().map(|&mv| question.text(mv)).collect();
    texts.sort();
    (texts == symptom.texts(Flaw::Illegal)).then(|| question.text(last))
}
