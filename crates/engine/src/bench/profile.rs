//! Where the search's work and time go.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::{Totals, search_each};
use crate::search::{Activity, Event, Observer};
use crate::{Control, Cpu, EngineError, Limits, Report};

/// Reading a clock round each activity would cost more than many of them take, so a second thread
/// looks in this often instead.
const SAMPLING_INTERVAL: Duration = Duration::from_micros(50);
/// The branching factor is the mean growth over this many last iterations.
const BRANCHING_ITERATIONS: u32 = 4;

const NODES: [(&str, Event); 4] = [
    ("principal variation", Event::PvNode),
    ("expected to cut off", Event::CutNode),
    ("expected to fail low", Event::AllNode),
    ("quiescence", Event::QuiescenceNode),
];
const CUTS: [(&str, Event); 14] = [
    ("table", Event::TableCutoff),
    ("mate distance", Event::MateDistance),
    ("reverse futility", Event::ReverseFutility),
    ("razoring", Event::Razoring),
    ("null move", Event::NullMove),
    ("ProbCut", Event::ProbCut),
    ("multi-cut", Event::MultiCut),
    ("late moves", Event::LateMoves),
    ("futility", Event::Futility),
    ("bad history", Event::BadHistory),
    ("losing exchange", Event::LosingExchange),
    ("standing pat", Event::StandPat),
    ("quiescence futility", Event::QuiescenceFutility),
    ("quiescence exchange", Event::QuiescenceExchange),
];
const DEPTH_CHANGES: [(&str, Event); 4] = [
    ("late move reductions", Event::Reduction),
    ("of those, searched again", Event::Research),
    ("singular extensions", Event::SingularExtension),
    ("check extensions", Event::CheckExtension),
];
const ACTIVITIES: [(&str, Activity); 6] = [
    ("move generation", Activity::Generating),
    ("move ordering", Activity::Ordering),
    ("making moves", Activity::Playing),
    ("evaluation", Activity::Evaluating),
    ("table", Activity::Probing),
    ("the rest of the search", Activity::Searching),
];

/// Where a run's work and time went. The names are for people, and change with the search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The same nodes as an unobserved run, in somewhat more time.
    pub totals: Totals,
    /// Visits by kind of node. A node searched again at another depth counts again.
    pub nodes: Vec<(&'static str, u64)>,
    /// The share of table probes that found their position, from 0 to 1.
    pub table_hit_rate: f64,
    /// The share of cutoffs that the first move made, from 0 to 1.
    pub first_move_cutoff_rate: f64,
    /// By how much the last iterations each multiplied the nodes; `None` at depth 1.
    pub branching_factor: Option<f64>,
    /// How often each rule ended a node or passed over moves.
    pub cuts: Vec<(&'static str, u64)>,
    /// How often moves were reduced and extended.
    pub depth_changes: Vec<(&'static str, u64)>,
    /// Each activity's share of the time, from 0 to 1.
    pub time_shares: Vec<(&'static str, f64)>,
}

#[derive(Clone, Copy)]
struct Recorder<'a> {
    counts: &'a [Cell<u64>; Event::COUNT],
    activity: &'a AtomicU8,
}

impl Observer for Recorder<'_> {
    #[inline(always)]
    fn count(self, event: Event) {
        self.counts[event as usize].update(|count| count + 1);
    }

    #[inline(always)]
    fn turn_to(self, activity: Activity) {
        self.activity.store(activity as u8, Relaxed);
    }
}

/// Does what [`run`](super::run) does, with a copy of the search that is compiled to be watched.
pub fn profile(depth: u32, cpu: Cpu) -> Result<Profile, EngineError> {
    const BETWEEN_SEARCHES: u8 = u8::MAX;
    let counts = &[const { Cell::new(0) }; Event::COUNT];
    let (activity, done) = (&AtomicU8::new(BETWEEN_SEARCHES), AtomicBool::new(false));
    let span = BRANCHING_ITERATIONS.min(depth.saturating_sub(1));
    let mut earlier_nodes = 0;
    let mut note_iteration = |report: &Report| {
        if report.best().depth == depth - span {
            earlier_nodes += report.nodes;
        }
    };
    let (totals, samples) = thread::scope(|scope| {
        let sampler = thread::Builder::new().spawn_scoped(scope, || sample(activity, &done));
        let sampler = sampler.map_err(EngineError::Thread)?;
        let totals = search_each(cpu, |engine, game| {
            let (limits, recorder) = (Limits::depth(depth), Recorder { counts, activity });
            let report = engine.search_observed(
                game,
                &limits,
                &Control::new(),
                Some(&mut note_iteration),
                recorder,
            );
            activity.store(BETWEEN_SEARCHES, Relaxed);
            report
        });
        done.store(true, Relaxed);
        totals.map(|totals| (totals, sampler.join().expect("the sampler does not panic")))
    })?;

    let count = |event: Event| counts[event as usize].get();
    let named =
        |rows: &[(&'static str, Event)]| rows.iter().map(|row| (row.0, count(row.1))).collect();
    let time_share = |activity: Activity| ratio(samples[activity as usize], samples.iter().sum());
    Ok(Profile {
        totals,
        nodes: named(&NODES),
        table_hit_rate: ratio(count(Event::TableHit), count(Event::TableProbe)),
        first_move_cutoff_rate: ratio(count(Event::FirstMoveCutoff), count(Event::Cutoff)),
        branching_factor: (span > 0)
            .then(|| ratio(totals.nodes, earlier_nodes).powf(1.0 / f64::from(span))),
        cuts: named(&CUTS),
        depth_changes: named(&DEPTH_CHANGES),
        time_shares: ACTIVITIES.iter().map(|row| (row.0, time_share(row.1))).collect(),
    })
}

fn sample(activity: &AtomicU8, done: &AtomicBool) -> [u64; ACTIVITIES.len()] {
    let mut samples = [0; ACTIVITIES.len()];
    while !done.load(Relaxed) {
        thread::sleep(SAMPLING_INTERVAL);
        if let Some(count) = samples.get_mut(usize::from(activity.load(Relaxed))) {
            *count += 1;
        }
    }
    samples
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
