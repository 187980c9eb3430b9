//! `faulty [--fault NAME]... [--dialect NAME] [--habit NAME]... [--standard]`, or `faulty --list`.

mod dialect;
mod engine;
mod habit;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dialect::{DIALECTS, Manner};
use engine::{Engine, State};
use habit::{HABITS, Habit};
use halfmove_faulty::{Defect, Generator, Hook};

const USAGE: &str =
    "usage: faulty [--fault NAME]... [--dialect NAME] [--habit NAME]... [--standard] | --list";
/// How long an engine that drops commands stays busy after its last line.
const LINGER: Duration = Duration::from_millis(10);

fn main() -> ExitCode {
    run().map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), String> {
    let (mut faults, mut dialect, mut has_chess960) = (Vec::new(), &DIALECTS[0], true);
    let (mut script_args, mut habits) = (Vec::new(), Vec::new());
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--list" => {
                Defect::all().for_each(|(set, fault)| list(set.name(), fault));
                return Ok(());
            }
            "--fault" => {
                let name = args.next().ok_or(USAGE)?;
                faults.push(Defect::named(&name).ok_or(format!("no fault {name:?}: see --list"))?);
            }
            "--dialect" => {
                let name = args.next().ok_or(USAGE)?;
                let names: Vec<_> = DIALECTS.iter().map(|dialect| dialect.name).collect();
                let found = DIALECTS.iter().find(|dialect| dialect.name == name);
                dialect = found.ok_or(format!("the dialects are {}", names.join(", ")))?;
            }
            "--habit" => {
                let name = args.next().ok_or(USAGE)?;
                let names: Vec<_> = HABITS.iter().map(|habit| habit.0).collect();
                let found = HABITS.iter().find(|habit| habit.0 == name);
                habits.push(found.ok_or(format!("the habits are {}", names.join(", ")))?.1);
            }
            "--standard" => has_chess960 = false,
            _ if dialect.manner == Manner::Script => script_args.push(arg),
            _ => return Err(USAGE.to_owned()),
        }
    }
    let generator = Generator::new(faults);
    let mut engine = Engine { generator, dialect, habits, has_chess960, state: State::default() };
    if dialect.manner != Manner::Script {
        converse(engine);
        return Ok(());
    }
    let [depth, fen, moves @ ..] = &script_args[..] else {
        return Err("usage: DEPTH FEN [MOVES]".to_owned());
    };
    engine.load(&format!("{fen} moves {}", moves.join(" ")));
    engine.count(depth);
    Ok(())
}

fn list(set: &str, fault: &Defect) {
    let part = if fault.hooks.iter().all(Hook::is_in_generation) { "generation" } else { "other" };
    println!("{}\t{set}\t{}\t{}\t{part}", fault.name, fault.rules, fault.report);
}

fn converse(mut engine: Engine) {
    engine.say("Faulty 0.1, built 2024-01-01");
    let (is_threaded, drops) =
        (engine.dialect.manner == Manner::Threaded, engine.has(Habit::DropsWhenBusy));
    let (shared, is_busy) = (Arc::new(Mutex::new(engine)), Arc::new(AtomicBool::new(false)));
    let engine = || shared.lock().expect("a crash ends the process");
    for line in std::io::stdin().lines().map_while(Result::ok) {
        if drops && is_busy.load(SeqCst) {
            continue;
        } else if line == "isready" && is_busy.load(SeqCst) {
            println!("readyok");
            continue;
        }
        let arguments = engine().perft_arguments(&line);
        match arguments {
            _ if line == "quit" => break,
            Some(arguments) if is_threaded => {
                is_busy.store(true, SeqCst);
                let (shared, is_busy) = (Arc::clone(&shared), Arc::clone(&is_busy));
                let counter = std::thread::spawn(move || {
                    shared.lock().expect("a crash ends the process").count(&arguments);
                    std::thread::sleep(if drops { LINGER } else { Duration::ZERO });
                    is_busy.store(false, SeqCst);
                });
                std::thread::spawn(|| counter.join().map_err(|_| std::process::exit(101)));
            }
            Some(arguments) => engine().count(&arguments),
            None => engine().obey(&line),
        }
    }
    engine().flush();
}
