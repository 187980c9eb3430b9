//! `halfmove bench`.

use std::io::{self, Write};

use anyhow::Result;
use halfmove_engine::bench::{self, Profile};
use halfmove_engine::{Cpu, MAX_DEPTH};
use serde_json::{Value, json};

use crate::console::{self, grouped};
use crate::status::Status;

/// Run a fixed, repeatable search
///
/// The node count is the same on every machine, and changes only when the search does.
#[derive(clap::Args)]
pub struct Args {
    /// Show where the search's work and time go
    #[arg(long)]
    stats: bool,

    /// Plies to search in each position
    #[arg(long, value_name = "N", default_value_t = bench::DEPTH,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,

    /// Code path: baseline, avx2, avx512 or neon [default: the widest on x86-64, else baseline]
    #[arg(long, value_name = "PATH")]
    cpu: Option<Cpu>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let cpu = args.cpu.unwrap_or_default();
    let profile = args.stats.then(|| bench::profile(args.depth, cpu)).transpose()?;
    let totals = match &profile {
        Some(profile) => profile.totals,
        None => bench::run(args.depth, cpu)?,
    };
    let (nodes, nps) = (totals.nodes, totals.nodes_per_second());
    if args.json {
        let stats = profile.as_ref().map(to_json);
        let document = json!({"depth": args.depth, "cpu": cpu.name(), "nodes": nodes, "nps": nps, "stats": stats});
        console::print_json(&document)?;
    } else {
        profile.as_ref().map(print_profile).transpose()?;
        writeln!(console::stdout(), "{nodes} nodes {nps} nps")?;
    }
    Ok(Status::Success)
}

fn print_profile(profile: &Profile) -> io::Result<()> {
    let visits = profile.nodes.iter().map(|row| row.1).sum::<u64>() as f64;
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let counts = |rows: &[(&'static str, u64)]| -> Vec<_> {
        rows.iter()
            .map(|&(name, count)| (name, grouped(count), percent(count as f64 / visits)))
            .collect()
    };
    let shares = |rows: &[(&'static str, f64)]| -> Vec<_> {
        rows.iter().map(|&(name, share)| (name, String::new(), percent(share))).collect()
    };
    let mut efficiency = shares(&[
        ("table hits", profile.table_hit_rate),
        ("first-move cutoffs", profile.first_move_cutoff_rate),
    ]);
    efficiency.extend(
        profile
            .branching_factor
            .map(|factor| ("branching factor", String::new(), format!("{factor:.2}"))),
    );

    let mut out = console::stdout();
    for (title, rows) in [
        ("Nodes by kind", counts(&profile.nodes)),
        ("Efficiency", efficiency),
        ("Cuts by rule, and their number against all nodes", counts(&profile.cuts)),
        ("Changes of depth", counts(&profile.depth_changes)),
        ("Time", shares(&profile.time_shares)),
    ] {
        writeln!(out, "{title}")?;
        for (name, count, share) in rows {
            writeln!(out, "  {name:<26}{count:>13}{share:>8}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn to_json(profile: &Profile) -> Value {
    json!({
        "nodes": Value::from_iter(profile.nodes.iter().copied()),
        "table_hit_rate": profile.table_hit_rate,
        "first_move_cutoff_rate": profile.first_move_cutoff_rate,
        "branching_factor": profile.branching_factor,
        "cuts": Value::from_iter(profile.cuts.iter().copied()),
        "depth_changes": Value::from_iter(profile.depth_changes.iter().copied()),
        "time_shares": Value::from_iter(profile.time_shares.iter().copied()),
    })
}
