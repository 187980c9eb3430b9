//! Following one wrong answer to a finding.
//!
//! Descent and shrinking use the running process, which is fast. The result is then confirmed on a
//! fresh one, as its reader will. If it does not show there, the generator keeps state between
//! questions, and the work is done again with a restart before each. What cannot be made to happen
//! again may have been our own misreading, and is not called a fault.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::examiner::{Examiner, Setting, decoy};
use super::findings::{Findings, Group};
use super::shrink::Goal;
use crate::naming::{Evidence, Kind, describe, kind_of};
use crate::symptom::Specimen;
use crate::workers::lock;
use crate::{BreakdownKind, Error, Fault, Question};

const SHRINK_TIME: Duration = Duration::from_secs(8);
const HANG: Goal = Goal::Breakdown(BreakdownKind::Hang);

pub(super) struct Investigation<'a, 'b> {
    pub examiner: &'a mut Examiner<'b>,
    pub findings: &'a Mutex<Findings>,
    pub case_name: &'a str,
    /// Nothing is shrunk past this.
    pub deadline: Option<Instant>,
}

fn is_reachable(question: &Question) -> bool {
    question.has_likely_start() && question.position().oddities().is_empty()
}

fn group_of(evidence: &Evidence) -> Group {
    (kind_of(evidence), is_reachable(&evidence.specimen.question))
}

impl Investigation<'_, '_> {
    /// Returns false if the lead was only a slow answer.
    pub fn follow(&mut self, lead: Specimen) -> Result<bool, Error> {
        let outcome = self.pursue(lead.clone());
        if matches!(outcome, Err(Error::OutOfTime)) {
            let evidence = Evidence { repeatable: false, ..Evidence::new(lead) };
            self.record(group_of(&evidence), &evidence);
        }
        outcome
    }

    fn pursue(&mut self, lead: Specimen) -> Result<bool, Error> {
        if let Some(breakdown) = &lead.symptom.breakdown {
            let group = (Kind::of_breakdown(breakdown.kind), is_reachable(&lead.question));
            if lock(self.findings).note_repeat(group) {
                return Ok(true);
            }
        }
        self.examiner.expects_hangs |= HANG.is_met_by(&lead.symptom);
        let mut earlier: Vec<Question> = self.examiner.history.iter().cloned().collect();
        earlier.pop();
        if self.follow_refusal(&lead)? {
            return Ok(true);
        }

        let located = self.examiner.descend(lead.clone())?;
        let look = group_of(&Evidence::new(without_counters(&located)));
        if lock(self.findings).note_if_familiar(look) {
            return Ok(true);
        }
        for goal in Goal::all_of(&located) {
            let mut evidence = self.study(located.clone(), &goal)?;
            let (group, fault) = (group_of(&evidence), self.fault(&evidence));
            let is_repeat = lock(self.findings).note_if_no_better(look, group, &fault);
            if is_repeat || self.follow_refusal(&evidence.specimen)? {
                continue;
            }
            let Some(fresh) = self.recurs(&evidence.specimen, &[])? else {
                return self.follow_with_restarts(lead, &earlier, look);
            };
            evidence.repeatable = self.follows_the_position(&fresh)?;
            evidence.specimen = fresh;
            self.record(look, &evidence);
        }
        Ok(true)
    }

    /// Whether the answer changes with another position and comes back with this one, as no stale,
    /// stray or random line would.
    fn follows_the_position(&mut self, specimen: &Specimen) -> Result<bool, Error> {
        if specimen.symptom.breakdown.is_some() {
            return Ok(true);
        }
        let between = self.examiner.check(&decoy())?;
        let again = self.examiner.check(&specimen.question)?;
        let goal = Goal::first_of(specimen);
        let is_stuck = between.is_some_and(|it| {
            it.symptom.got == specimen.symptom.got && !self.examiner.abilities.lists_moves
        });
        Ok(!is_stuck && again.is_some_and(|again| goal.is_met_by(&again.symptom)))
    }

    fn shrink_deadline(&self) -> Instant {
        self.deadline.into_iter().fold(Instant::now() + SHRINK_TIME, Instant::min)
    }

    /// A refused FEN leaves the old position loaded, which would look like wrong moves.
    fn follow_refusal(&mut self, lead: &Specimen) -> Result<bool, Error> {
        if lead.symptom.breakdown.is_some() || self.examiner.abilities.shows_few_moves {
            return Ok(false);
        }
        let depth = if self.examiner.abilities.lists_moves { 1 } else { 2 };
        let question = Question::new(lead.question.start, depth, lead.question.notation);
        let Some(refusal) = self.examiner.within(Setting::Decoy, |it| it.check(&question))? else {
            return Ok(false);
        };
        let look = group_of(&Evidence::new(refusal.clone()));
        if !lock(self.findings).note_if_familiar(look) {
            let deadline = self.shrink_deadline();
            let shrink = |it: &mut Examiner| it.shrink(refusal, &Goal::Count, deadline);
            let mut evidence = Evidence::new(self.examiner.within(Setting::Decoy, shrink)?);
            evidence.specimen.symptom.wrong_moves.clear();
            // A position that was dropped in haste is taken when there is time.
            self.examiner.restart()?;
            let question = &evidence.specimen.question;
            evidence.repeatable = self.carefully(Setting::Decoy, question)?.is_some();
            self.record(look, &evidence);
        }
        Ok(true)
    }

    fn follow_with_restarts(
        &mut self,
        lead: Specimen,
        earlier: &[Question],
        look: Group,
    ) -> Result<bool, Error> {
        // A search may show what an earlier one left in its tables, and be none the worse for it.
        let earlier = if self.examiner.abilities.fixed_depth == Some(1) { &[] } else { earlier };
        let evidence = match self.find_prelude(&lead, earlier)? {
            Some(prelude) => {
                self.examiner.expects_hangs = false;
                self.examiner.setting = Setting::Fresh(prelude);
                let evidence = self.examiner.descend(lead).and_then(|located| {
                    let goal = Goal::first_of(&located);
                    self.study(located, &goal)
                });
                self.examiner.setting = Setting::Running;
                let evidence = evidence?;
                let repeatable = self.recurs(&evidence.specimen, &evidence.prelude)?.is_some();
                Evidence { repeatable, ..evidence }
            }
            None if HANG.is_met_by(&lead.symptom) => return Ok(false),
            None => Evidence { repeatable: false, ..Evidence::new(lead) },
        };
        self.record(look, &evidence);
        Ok(true)
    }

    /// The fewest of the earlier questions after which a fresh process answers wrongly again.
    fn find_prelude(
        &mut self,
        lead: &Specimen,
        earlier: &[Question],
    ) -> Result<Option<Vec<Question>>, Error> {
        let mut length = 0;
        while self.recurs(lead, &earlier[earlier.len() - length..])?.is_none() {
            if length == earlier.len() {
                return Ok(None);
            }
            length = (4 * length).clamp(1, earlier.len());
        }
        let mut prelude = &earlier[earlier.len() - length..];
        while prelude.len() > 1 {
            let (first, second) = prelude.split_at(prelude.len() / 2);
            if self.recurs(lead, first)?.is_some() {
                prelude = first;
            } else if self.recurs(lead, second)?.is_some() {
                prelude = second;
            } else {
                break;
            }
        }
        Ok(Some(prelude.to_vec()))
    }

    /// Asks a fresh process, with full patience.
    fn recurs(
        &mut self,
        specimen: &Specimen,
        prelude: &[Question],
    ) -> Result<Option<Specimen>, Error> {
        let again = self.carefully(Setting::Fresh(prelude.to_vec()), &specimen.question)?;
        let goal = Goal::first_of(specimen);
        Ok(again.filter(|again| goal.is_met_by(&again.symptom)))
    }

    /// Long histories go at full speed, and so does a hang, which has been waited for twice by now.
    fn carefully(
        &mut self,
        setting: Setting,
        question: &Question,
    ) -> Result<Option<Specimen>, Error> {
        let is_long = matches!(&setting, Setting::Fresh(prelude) if prelude.len() > 8);
        let expected_hangs = std::mem::take(&mut self.examiner.expects_hangs);
        self.examiner.is_careful = !expected_hangs && !is_long;
        let found = self.examiner.within(setting, |it| it.check(question));
        (self.examiner.expects_hangs, self.examiner.is_careful) = (expected_hangs, false);
        found
    }

    fn study(&mut self, located: Specimen, goal: &Goal) -> Result<Evidence, Error> {
        let deadline = self.shrink_deadline();
        let extent = |it: &Specimen| (it.question.depth, it.question.moves.len());
        let mut specimen = self.examiner.shrink(located, goal, deadline)?;
        // In the smaller position, the fault may show nearer the root.
        loop {
            let nearer = self.examiner.descend(specimen.clone())?;
            if extent(&nearer) == extent(&specimen) {
                break;
            }
            let goal = Goal::first_of(&nearer);
            specimen = self.examiner.shrink(nearer, &goal, deadline)?;
        }

        let trials = self.examiner.try_refutations(&specimen)?;
        Ok(Evidence { prelude: self.examiner.prelude(), trials, ..Evidence::new(specimen) })
    }

    fn fault(&self, evidence: &Evidence) -> Fault {
        let questions = [&evidence.prelude[..], std::slice::from_ref(&evidence.specimen.question)];
        let mut fault =
            describe(evidence, self.case_name, self.examiner.recipe(&questions.concat()));
        if self.examiner.abilities.fixed_depth == Some(1) {
            // Part of such a list is taken on trust, so its length is no count of the engine's.
            fault.got = None;
            let wrong =
                fault.illegal.iter().chain(&fault.missing).next().cloned().unwrap_or_default();
            fault.recipe.iter_mut().for_each(|line| *line = line.replace("{move}", &wrong));
        }
        fault
    }

    fn record(&self, look: Group, evidence: &Evidence) {
        lock(self.findings).add(look, group_of(evidence), self.fault(evidence));
    }
}

/// The specimen as it will look once its moves are in its FEN and its counters are reset.
fn without_counters(specimen: &Specimen) -> Specimen {
    let question = specimen.question.by_fen();
    let reset = question.without_counters();
    Specimen { question: reset.unwrap_or(question), symptom: specimen.symptom.clone() }
}
