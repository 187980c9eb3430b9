//! `puppet STEP...`: a program that misbehaves as its arguments say, on any system.

use std::fs::File;
use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use halfmove_uci::{Process, Program};

/// Long enough to pass for ever, yet a failed test leaves nothing behind for good.
const AGES: Duration = Duration::from_secs(600);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut steps, mut heard, mut out) = (std::env::args().skip(1), String::new(), io::stdout());
    let (mut locks, mut engines) = (Vec::new(), Vec::new());
    while let Some(step) = steps.next() {
        match step.split_once(' ').unwrap_or((&step, "")) {
            // Waits for a line that holds the text.
            ("hear", text) => {
                match io::stdin().lines().map_while(Result::ok).find(|it| it.contains(text)) {
                    Some(line) => heard = line,
                    None => break,
                }
            }
            ("echo", _) => write!(out, "{heard}\r\n")?,
            ("say", text) => writeln!(out, "{text}")?,
            ("say-with-cr", text) => write!(out, "{text}\r")?,
            ("say-in-latin-1", text) => {
                out.write_all(&Vec::from_iter(text.chars().map(|c| c as u8)))?
            }
            ("complain", text) => eprintln!("{text}"),
            ("count-bytes", _) => {
                writeln!(out, "{}", io::copy(&mut io::stdin(), &mut io::sink())?)?
            }
            ("flood", _) => loop {
                writeln!(out, "y")?;
            },
            ("flood-stderr", _) => loop {
                eprintln!("y");
            },
            ("endless-line", _) => loop {
                out.write_all(&[b'0'; 1000])?;
            },
            ("pause", _) => std::thread::sleep(Duration::from_millis(100)),
            ("hang", _) => std::thread::sleep(AGES),
            ("exit", status) => std::process::exit(status.parse()?),
            // The system frees the lock when the process ends, however it does.
            ("lock", path) => {
                let file = File::create(path)?;
                file.lock()?;
                locks.push(file);
            }
            // A child with the same pipes takes so many of the next steps.
            ("fork", count) => {
                let steps = steps.by_ref().take(count.parse()?);
                Command::new(std::env::current_exe()?).args(steps).spawn()?;
            }
            // The same as an engine of ours, whose first line is passed on.
            ("host", count) => {
                let puppet = Program::new(std::env::current_exe()?);
                let program = steps.by_ref().take(count.parse()?).fold(puppet, Program::arg);
                let mut engine = Process::spawn(&program)?;
                writeln!(out, "{}", engine.read_line(Instant::now() + AGES)?.text)?;
                engines.push(engine);
            }
            _ => return Err(format!("no such step: {step}").into()),
        }
        out.flush()?;
    }
    Ok(())
}
