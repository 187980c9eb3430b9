//! Which mutants any count of `standard` or `chess960` to depth 3 exposes.
//!
//! Those counts are too many to ask of each mutant. So each is asked a sample, and the survivors are
//! asked the whole in groups that are switched on together. No member of a group is in code that
//! another replaces, but two faults that cancel in every count would pass for harmless.

use std::fs;

use anyhow::{Result, bail};

use crate::counts::{self, Count};
use crate::lab::{Lab, Program, Verdict};

const DEPTH: u32 = 3;
const SAMPLE_STEP: usize = 60;

/// The answer is kept for as long as the source and the counts stay the same.
pub fn find(lab: &Lab, switched: &Program) -> Result<Vec<usize>> {
    let mut counts = counts::smallest_first("standard,chess960")?;
    counts.retain(|count| count.depth <= DEPTH);
    let stamp = crc32fast::hash(&fs::read(lab.file("all", &counts)?)?);
    let cache = lab.folder.join(format!("exposed-{:08x}-{stamp:08x}", lab.stamp));
    if let Ok(text) = fs::read_to_string(&cache) {
        return Ok(text.lines().map(str::parse).collect::<Result<_, _>>()?);
    }
    let mut exposed = Search { lab, switched, counts: &counts, exposed: Vec::new() }.run()?;
    exposed.sort_unstable();
    fs::write(cache, exposed.iter().map(|mutant| format!("{mutant}\n")).collect::<String>())?;
    Ok(exposed)
}

struct Search<'a> {
    lab: &'a Lab,
    switched: &'a Program,
    counts: &'a [Count],
    exposed: Vec<usize>,
}

impl Search<'_> {
    fn run(mut self) -> Result<Vec<usize>> {
        let shallow = self.counts.iter().filter(|count| count.depth < DEPTH);
        let sample: Vec<Count> = shallow.step_by(SAMPLE_STEP).cloned().collect();
        let sample = self.lab.file("sample", &sample)?;
        let Verdict::Passed(reached) = self.switched.ask(&sample, 0, &[])? else {
            bail!("the generator fails with no mutant on");
        };
        let mut waiting = Vec::new();
        for &mutant in &reached {
            let fails = self.switched.fails(&sample, &[mutant])?;
            if fails { &mut self.exposed } else { &mut waiting }.push(mutant);
        }
        // Most of these are in code that no count runs, where one cannot hide another.
        let mut group: Vec<usize> =
            (0..self.lab.mutants.len()).filter(|it| !reached.contains(it)).collect();
        while !waiting.is_empty() || !group.is_empty() {
            eprintln!("{} exposed, {} in doubt", self.exposed.len(), waiting.len() + group.len());
            waiting.retain(|&mutant| {
                let covers = |one: usize, other| self.lab.mutants[one].family.contains(&other);
                let clashes =
                    group.iter().any(|&other| covers(mutant, other) || covers(other, mutant));
                group.extend((!clashes).then_some(mutant));
                clashes
            });
            waiting.extend(self.try_group(std::mem::take(&mut group))?);
        }
        Ok(self.exposed)
    }

    /// Asks every count, and returns the members that are wrong only in the others' company.
    fn try_group(&mut self, mut group: Vec<usize>) -> Result<Vec<usize>> {
        let all = self.lab.file("all", self.counts)?;
        let (mut first, mut evicted) = (0, Vec::new());
        while !group.is_empty()
            && let Verdict::Failed(index) = self.lab.compile(Some(&group))?.ask(&all, first, &[])?
        {
            let one = self.lab.file("one", &self.counts[index..=index])?;
            let size = group.len();
            for mutant in std::mem::take(&mut group) {
                group.push(mutant);
                if self.switched.fails(&one, &group)? {
                    let is_wrong = self.switched.fails(&one, &[mutant])?;
                    if is_wrong { &mut self.exposed } else { &mut evicted }.extend(group.pop());
                }
            }
            anyhow::ensure!(group.len() < size, "the two builds disagree on count {index}");
            first = index;
        }
        Ok(evicted)
    }
}
