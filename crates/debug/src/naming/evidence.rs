//! What is known about a fault, and so its rule and its group.

use halfmove_chess::Position;

use super::{Verdict, judge, special_rule};
use crate::symptom::{Specimen, WrongMove};
use crate::{Abilities, BreakdownKind, Question, Rule};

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

/// What came of the edits that could refute an explanation. Each `right_` holds only if it was tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trials {
    /// For a generator that gives only totals, the moves that best account for the wrong one.
    pub in_doubt: Vec<WrongMove>,
    /// Whether no change to the position spoke against those.
    pub is_sure: bool,
    /// By FEN if the position came by moves, and by moves if it came by FEN.
    pub right_the_other_way: bool,
    /// When perft itself makes the moves that lead to the position.
    pub right_in_perft: bool,
    /// The other spelling of the castling rights, if that sets it right.
    pub right_when_spelt: Option<String>,
    pub right_without_rights: bool,
    pub right_without_en_passant: bool,
    pub abilities: Abilities,
}

/// A specimen and what further questions have shown about it.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub specimen: Specimen,
    /// What must be asked before it.
    pub prelude: Vec<Question>,
    pub trials: Trials,
    pub repeatable: bool,
}

impl Evidence {
    pub fn new(specimen: Specimen) -> Evidence {
        Evidence { specimen, prelude: Vec::new(), trials: Trials::default(), repeatable: true }
    }

    /// The wrong move with the earliest rule.
    pub(super) fn culprit(&self) -> Option<(&WrongMove, Verdict)> {
        let position = self.specimen.question.position();
        let moves = self.specimen.symptom.wrong_moves.iter().chain(&self.trials.in_doubt);
        moves.map(|wrong| (wrong, judge(&position, wrong))).min_by_key(|(_, verdict)| verdict.rule)
    }
}

pub(crate) fn kind_of(evidence: &Evidence) -> Kind {
    let Specimen { question, symptom } = &evidence.specimen;
    let kind = |origin, rule, clause| Kind { origin, rule, clause };
    if !evidence.repeatable {
        return kind(Origin::Chance, Rule::State, "");
    } else if let Some(breakdown) = &symptom.breakdown {
        return Kind::of_breakdown(breakdown.kind);
    }
    let verdict = evidence.culprit().map(|(_, verdict)| verdict);
    // With the board out of step any move may be wrong, so only the special ones say anything,
    // and the rights that shrinking could not take away.
    let played = question.moves.iter().filter_map(|&mv| special_rule(mv));
    let listed = verdict.iter().map(|it| it.rule).filter(|&rule| rule <= Rule::Promotion);
    let could_shrink = !evidence.trials.abilities.plays_from_start;
    let rights = (could_shrink && question.start.castling_rooks().any()).then_some(Rule::Castling);
    let passed = question.start.passed_square().map(|_| Rule::EnPassant);
    let history_rule =
        played.chain(listed).chain(rights).chain(passed).min().unwrap_or(Rule::State);
    let trials = &evidence.trials;
    // Unless moves can be sent, a fault in making them shows only in the tree.
    let made = symptom.miscounts.first().and_then(|it| special_rule(it.mv));
    let needed = [
        (trials.right_without_rights, Rule::Castling),
        (trials.right_without_en_passant, Rule::EnPassant),
    ];
    let needed = needed.into_iter().find(|it| it.0).map(|it| it.1);
    let is_unseen = !trials.abilities.plays_moves || trials.abilities.fixed_depth.is_some();
    let tree_rule = needed.into_iter().chain(made).min().filter(|_| is_unseen);
    match verdict {
        _ if symptom.refused => kind(Origin::Breakdown, Rule::Protocol, "refusal"),
        _ if !evidence.prelude.is_empty() => kind(Origin::EarlierQuestions, history_rule, ""),
        _ if trials.right_when_spelt.is_some() => {
            kind(Origin::Position, Rule::Castling, "spelling")
        }
        _ if question.depth > 1 => kind(Origin::Tree, tree_rule.unwrap_or(Rule::State), ""),
        _ if !question.moves.is_empty() => kind(Origin::Moves, history_rule, ""),
        _ if needs_counters(&question.start) => kind(Origin::Position, Rule::State, "counters"),
        Some(verdict) => kind(Origin::Position, verdict.rule, verdict.clause),
        None if symptom.miscounts.is_empty() => {
            kind(Origin::Position, needed.unwrap_or(Rule::PieceMove), "total")
        }
        None => kind(Origin::Position, Rule::State, "total"),
    }
}

impl Kind {
    pub fn of_breakdown(breakdown: BreakdownKind) -> Kind {
        let clause = match breakdown {
            BreakdownKind::Crash => "crash",
            BreakdownKind::Hang => "hang",
            BreakdownKind::Flood => "flood",
            BreakdownKind::Unreadable | BreakdownKind::PassedOver => "unreadable",
        };
        Kind { origin: Origin::Breakdown, rule: Rule::Protocol, clause }
    }
}

/// Shrinking resets the counters whenever it can.
pub(super) fn needs_counters(start: &Position) -> bool {
    start.halfmove_clock() > 0 || start.fullmove_number() > 1
}
