//! Programs that hang, flood, crash and leave children behind.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use halfmove_uci::{Client, Error, Process, Program};

const PUPPET: &str = env!("CARGO_BIN_EXE_puppet");

fn script(steps: &[&str]) -> Program {
    steps.iter().fold(Program::new(PUPPET), Program::arg)
}

/// With threads for its pipes, and then without.
fn both_ways(steps: &[&str]) -> impl Iterator<Item = Process> {
    [script(steps), script(steps).read_on_demand()]
        .into_iter()
        .map(|it| Process::spawn(&it).unwrap())
}

fn soon() -> Instant {
    Instant::now() + Duration::from_millis(100)
}

fn eventually() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

#[test]
fn a_crash_keeps_its_output_status_and_stderr() {
    for mut process in
        both_ways(&["hear", "echo", "say-in-latin-1 ÿlast", "complain why", "exit 3"])
    {
        process.send("hello").unwrap();
        assert_eq!(process.read_line(eventually()).unwrap().text, "hello");
        assert_eq!(process.read_line(eventually()).unwrap().text, "\u{fffd}last");
        let error = process.read_line(eventually()).unwrap_err();
        assert_eq!(error.to_string(), "the engine exited with status 3");
        assert_eq!(process.transcript(), "> hello\n< hello\n< \u{fffd}last\n! why");
    }
}

#[test]
fn silence_and_floods_both_time_out() {
    for text in ["hear", "flood", "flood-stderr"] {
        for mut process in both_ways(&[text]) {
            let deadline = soon();
            let error =
                std::iter::repeat_with(|| process.read_line(deadline)).find_map(Result::err);
            assert!(matches!(error, Some(Error::Timeout)), "{text}: {error:?}");
            assert!(process.transcript().len() < 200);
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    for mut process in both_ways(&["endless-line"]) {
        let error = process.read_line(eventually());
        assert!(matches!(error, Err(Error::LineTooLong)), "{error:?}");
    }
}

#[test]
fn writes_to_a_deaf_program_fail_and_never_block() {
    for mut process in both_ways(&["hang"]) {
        let error = (0..100_000).find_map(|_| process.send("x".repeat(100)).err());
        assert!(matches!(error, Some(Error::NotReading)), "{error:?}");
        assert!(matches!(process.send("one\nquit"), Err(Error::LineBreak(_))));
    }
}

#[test]
fn lines_beyond_the_pipes_room_all_arrive() {
    for mut process in both_ways(&["pause", "count-bytes"]) {
        (0..300).for_each(|_| process.send("x".repeat(9999)).unwrap());
        process.close_input();
        assert_eq!(process.read_line(eventually()).unwrap().text.trim(), "3000000");
    }
}

#[test]
fn an_exit_is_seen_though_a_descendant_holds_the_pipes() {
    for mut process in both_ways(&["fork 1", "hang", "exit 7"]) {
        let error = process.read_line(eventually()).unwrap_err();
        assert_eq!(error.to_string(), "the engine exited with status 7");
    }
}

/// Whether some process holds the lock on this file.
fn is_locked(path: &Path) -> bool {
    File::open(path).unwrap().try_lock().is_err()
}

fn await_release(path: &Path) {
    let deadline = eventually();
    while is_locked(path) {
        assert!(Instant::now() < deadline, "the grandchild is still running");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn dropping_a_process_ends_its_descendants() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let take = format!("lock {}", lock.path().display());
    let mut process =
        Process::spawn(&script(&["fork 3", &take, "say held", "hang", "hang"])).unwrap();
    process.read_line(eventually()).unwrap();
    assert!(is_locked(lock.path()));
    drop(process);
    await_release(lock.path());
}

#[test]
fn our_own_death_ends_a_process_and_its_descendants() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let take = format!("lock {}", lock.path().display());
    let steps = ["host 5", "fork 3", &take, "say held", "hang", "hang", "hang"];
    let mut host = Command::new(PUPPET).args(steps).stdout(Stdio::piped()).spawn().unwrap();
    host.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    assert!(is_locked(lock.path()));
    host.kill().unwrap();
    host.wait().unwrap();
    await_release(lock.path());
}

#[test]
fn an_interrupt_ends_a_wait() {
    let program = script(&["hear"]).interrupted_by(Arc::new(AtomicBool::new(true)));
    let error = Process::spawn(&program).unwrap().read_line(eventually());
    assert!(matches!(error, Err(Error::Interrupted)), "{error:?}");
}

/// Closing its own output takes a shell.
#[cfg(unix)]
#[test]
fn a_program_that_ends_with_the_interrupt_has_not_crashed() {
    let flag = Arc::new(AtomicBool::new(false));
    let program = Program::new("/bin/sh").arg("-c").arg("echo bye; exec sleep 600 >&-");
    let program = program.interrupted_by(Arc::clone(&flag));
    let mut process = Process::spawn(&program).unwrap();
    process.read_line(eventually()).unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(100));
        flag.store(true, std::sync::atomic::Ordering::Relaxed);
    });
    let error = process.read_line(eventually());
    assert!(matches!(error, Err(Error::Interrupted)), "{error:?}");
}

#[test]
fn commands_that_cannot_run_say_why() {
    for (command, cause) in [
        ("  ", "it is empty"),
        ("engine 'open", "a quote is never closed"),
        ("/no/such/engine", "cannot start \"/no/such/engine\""),
        #[cfg(unix)]
        ("Cargo.toml", "write ./Cargo.toml"),
        #[cfg(unix)]
        ("./Cargo.toml", "make it executable"),
        ("./src", "it is a folder"),
    ] {
        let error = Program::parse(command).and_then(|program| Process::spawn(&program));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn registering_is_put_off_and_failed_copy_protection_is_an_error() {
    let patience = Duration::from_secs(60);
    let synchronise = |steps| Client::start(&script(steps), patience)?.synchronise(patience);
    let unregistered = &[
        "say-with-cr uciok",
        "say-with-cr registration error",
        "hear register later",
        "say readyok",
    ];
    assert!(synchronise(unregistered).unwrap()[0].contains("not registered"));
    let refused = synchronise(&["say uciok", "say copyprotection error", "hang"]);
    assert!(matches!(refused, Err(Error::CopyProtected)), "{refused:?}");
}
