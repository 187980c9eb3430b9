//! Programs that hang, flood, crash and leave children behind.

#![cfg(unix)]

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use halfmove_uci::{Client, Error, Process, Program};

fn script(text: &str) -> Program {
    Program::new("/bin/sh").arg("-c").arg(text)
}

/// With threads for its pipes, and then without.
fn both_ways(text: &str) -> impl Iterator<Item = Process> {
    [script(text), script(text).read_on_demand()].into_iter().map(|it| Process::spawn(&it).unwrap())
}

fn soon() -> Instant {
    Instant::now() + Duration::from_millis(100)
}

fn eventually() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

#[test]
fn a_crash_keeps_its_output_status_and_stderr() {
    for mut process in both_ways(r#"read x; printf '%s\r\n\377last' "$x"; echo why >&2; exit 3"#) {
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
    for text in ["read x", "while :; do echo y; done", "while :; do echo y >&2; done"] {
        for mut process in both_ways(text) {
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
    for mut process in both_ways("while :; do printf %01000d 0; done") {
        let error = process.read_line(eventually());
        assert!(matches!(error, Err(Error::LineTooLong)), "{error:?}");
    }
}

#[test]
fn writes_to_a_deaf_program_fail_and_never_block() {
    for mut process in both_ways("sleep 600") {
        let error = (0..100_000).find_map(|_| process.send("x".repeat(100)).err());
        assert!(matches!(error, Some(Error::NotReading)), "{error:?}");
        assert!(matches!(process.send("one\nquit"), Err(Error::LineBreak(_))));
    }
}

#[test]
fn lines_beyond_the_pipes_room_all_arrive() {
    for mut process in both_ways("sleep 0.1; wc -c") {
        (0..300).for_each(|_| process.send("x".repeat(9999)).unwrap());
        process.close_input();
        assert_eq!(process.read_line(eventually()).unwrap().text.trim(), "3000000");
    }
}

#[test]
fn an_exit_is_seen_though_a_descendant_holds_the_pipes() {
    for mut process in both_ways("sleep 600 & exit 7") {
        let error = process.read_line(eventually()).unwrap_err();
        assert_eq!(error.to_string(), "the engine exited with status 7");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn dropping_a_process_ends_its_descendants() {
    let mut process =
        Process::spawn(&script("trap '' TERM HUP; sleep 600 & echo $!; wait")).unwrap();
    let stat = format!("/proc/{}/stat", process.read_line(eventually()).unwrap().text);
    let is_running = || std::fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z"));
    assert!(is_running());
    drop(process);
    let deadline = eventually();
    while is_running() {
        assert!(Instant::now() < deadline, "the grandchild is still running");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn an_interrupt_ends_a_wait() {
    let program = script("read x").interrupted_by(Arc::new(AtomicBool::new(true)));
    let error = Process::spawn(&program).unwrap().read_line(eventually());
    assert!(matches!(error, Err(Error::Interrupted)), "{error:?}");
}

#[test]
fn a_program_that_ends_with_the_interrupt_has_not_crashed() {
    let flag = Arc::new(AtomicBool::new(false));
    let program = script("echo bye; exec sleep 600 >&-").interrupted_by(Arc::clone(&flag));
    let mut process = Process::spawn(&program).unwrap();
    process.read_line(eventually()).unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(100));
        flag.store(true, Relaxed);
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
        ("Cargo.toml", "write ./Cargo.toml"),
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
    let synchronise = |text| Client::start(&script(text), patience)?.synchronise(patience);
    let unregistered =
        "printf 'uciok\\rregistration error\\r'; grep -q 'register later' && echo readyok";
    assert!(synchronise(unregistered).unwrap()[0].contains("not registered"));
    let refused = synchronise("echo uciok; echo copyprotection error; sleep 600");
    assert!(matches!(refused, Err(Error::CopyProtected)), "{refused:?}");
}
