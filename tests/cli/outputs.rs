//! No command changes a file that it reads or one of another kind, and a full disk loses nothing.

#![cfg(unix)]

use std::fs;

use tempfile::TempDir;

use crate::support::{BINARY, Run, run};

const GAME: &str = "[Event \"?\"]\n\n1. e4 e5 *\n\n";
const SUITE: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15\n";
const POSITION: &str = "6k1/R4ppp/8/8/8/1p6/1r3PPP/6K1 w - - 0 1\n";
const MATCH: &str =
    "halfmove match --engine \"$MOCK first\" --engine \"$MOCK second\" --depth 1 --games 2";
const GENERATE: &str = "halfmove suite generate --positions 3 --depth 1 --dir .";
const SAVED: &str = "[White \"Ada\"]\n[HalfmoveFormat \"1\"]\n\n1. e4 {mine} (1. d4) *\n";

/// A folder to run shell commands in.
pub struct Desk(TempDir);

impl Desk {
    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            let path = desk.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        desk
    }

    /// In the script, `full N` lets no file grow past N blocks of 512 bytes.
    pub fn run(&self, script: &str) -> Run {
        let tools = "halfmove() { \"$0\" \"$@\"; }; full() { trap '' XFSZ; ulimit -f $1; }";
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("{tools}; {script}"), BINARY]).current_dir(self.0.path());
        run(shell.env("HALFMOVE_DATA", ".").env("MOCK", crate::mock::command("")))
    }

    #[track_caller]
    fn succeeds(&self, script: &str) -> Run {
        let run = self.run(script);
        assert_eq!(run.code, 0, "{script}: {run:?}");
        run
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into_owned()
    }

    /// Every file's name, length and checksum.
    fn contents(&self) -> String {
        self.succeeds("find . -type f -exec cksum {} + | sort").stdout
    }

    #[track_caller]
    fn refuses(&self, script: &str, cause: &str) {
        let before = self.contents();
        self.run(script).assert_refused(cause);
        assert_eq!(self.contents(), before, "{script}");
    }
}

#[test]
fn no_output_goes_to_an_input_under_any_name() {
    let desk =
        Desk::with(&[("a.pgn", GAME), ("x.pgn", GAME), ("x.epd", SUITE), ("games/1.pgn", SAVED)]);
    desk.succeeds("ln x.pgn hard; ln -s x.pgn soft");
    for script in [
        "halfmove pgn x.pgn --to pgn >> x.pgn",
        "halfmove pgn a.pgn x.pgn --to epd >> hard",
        "halfmove pgn soft >> ./x.pgn",
        "halfmove pgn - --to pgn < x.pgn >> x.pgn",
        "halfmove review x.pgn 1<> x.pgn",
        "halfmove play --resume x.pgn >> x.pgn",
        "halfmove play --resume >> games/1.pgn",
        "halfmove solve x.epd >> x.epd",
        "halfmove verify x.epd >> x.epd",
        "halfmove debug --engine none x.epd >> x.epd",
        "halfmove suite convert x.epd --to epd >> x.epd",
        "halfmove < x.epd >> x.epd",
        &format!("{MATCH} --book x.pgn --pgn soft"),
        &format!("{MATCH} --book - --pgn x.pgn < x.pgn"),
        &format!("{MATCH} --pgn x.pgn >> x.pgn"),
    ] {
        desk.refuses(script, " is both ");
    }
    desk.refuses("halfmove pgn x.pgn >&2 2>> x.pgn", "x.pgn is both an input and standard error");
    desk.refuses("halfmove pgn x.pgn >> x.pgn 2>&1", "");
    desk.refuses(&format!("{MATCH} --pgn x.pgn >> x.pgn 2>&1"), "");
    desk.run("halfmove pgn a.pgn --to pgn > a.pgn").assert_refused("as the shell's > leaves it");
}

#[test]
fn other_redirections_work() {
    let desk = Desk::with(&[("x.pgn", GAME)]);
    desk.succeeds("halfmove pgn x.pgn x.pgn --to pgn >> y.pgn 2>&1 < x.pgn");
    desk.succeeds("halfmove suite convert quick --to epd > quick");
    desk.succeeds("halfmove < /dev/null > /dev/null");
    desk.succeeds("ulimit -n 16; halfmove pgn $(yes x.pgn | head -n 40) > summary");
    let piped = desk.succeeds("halfmove verify --max-depth 1 --junit /dev/stdout");
    assert!(piped.stdout.contains("</testsuites>"), "{piped:?}");
}

#[test]
fn an_output_may_be_a_standard_stream_that_goes_to_a_file() {
    let desk = Desk::with(&[("x.epd", SUITE), ("log", "Earlier\n")]);
    desk.succeeds("halfmove verify x.epd --junit /dev/stdout > all");
    let all = desk.text("all");
    assert!(
        all.starts_with("<?xml") && all.contains("</testsuites>") && all.contains("none failed"),
        "{all}"
    );
    desk.succeeds(&format!("{MATCH} --pgn /dev/stderr 2>> log"));
    let log = desk.text("log");
    assert!(log.starts_with("Earlier\n") && log.matches("[Event ").count() == 2, "{log}");
    desk.refuses("halfmove verify x.epd --junit /dev/stdout >> x.epd", "both an input");
}

#[test]
fn match_appends_to_a_file_that_so_far_has_only_a_comment() {
    let desk = Desk::with(&[("a.pgn", "; Tuesday's run\n")]);
    desk.succeeds(&format!("{MATCH} --pgn a.pgn"));
    assert!(desk.succeeds("halfmove pgn a.pgn").stdout.contains("2 sound"));
}

#[test]
fn match_appends_only_to_plain_pgn() {
    for (bytes, cause) in [
        (POSITION.as_bytes(), "it is not PGN"),
        (b"My notes\n", "it is not PGN"),
        (b"[{\"games\": 1}]", "it is not PGN"),
        (b"[package]\nname = \"x\"\n", "it is not PGN"),
        (b"\x1f\x8b\x08\0\0\0", "compressed"),
        (b"PK\x03\x04\n[Event \"?\"]\n\n1. e4 *", "compressed"),
        (b"\xff\xfe[\0", "UTF-16"),
    ] {
        let desk = Desk::with(&[("book", POSITION.as_bytes()), ("out.pgn", bytes)]);
        desk.refuses(&format!("{MATCH} --book book --pgn out.pgn"), cause);
    }
    for text in ["", "\r\n", GAME, "1. e4 *", "\u{feff}% mine\n[Event \"?\"]\n\n1. e5 *"] {
        let desk = Desk::with(&[("book", POSITION), ("out", text)]);
        desk.succeeds(&format!("{MATCH} --book book --pgn out"));
        let after = desk.text("out");
        assert!(after.starts_with(text) && after.matches("[Round ").count() == 2, "{after}");
    }
}

#[test]
fn generate_replaces_only_its_own_files() {
    for (name, text) in
        [("standard.epd", SUITE), ("standard.epd", "notes"), ("standard.txt", "notes")]
    {
        Desk::with(&[(name, text)]).refuses(GENERATE, name);
    }
    let desk = Desk::with(&[("mine", SUITE), ("standard.epd", "")]);
    desk.succeeds(GENERATE);
    let first = desk.text("standard.txt");
    desk.succeeds(&format!("{GENERATE} --seed 2 --positions 9").replacen("--positions 3", "", 1));
    assert_ne!(desk.text("standard.txt"), first);
    for (name, edit) in [("standard.epd", "cat mine"), ("standard.txt", "echo '# mine'")] {
        desk.succeeds(&format!("cp {name} kept; {edit} >> {name}"));
        desk.refuses(GENERATE, name);
        desk.succeeds(&format!("mv kept {name}"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn generate_takes_the_built_in_suites_for_its_own() {
    let desk = Desk::with(&[("notes", "")]);
    desk.succeeds(concat!(
        "cp '",
        env!("CARGO_MANIFEST_DIR"),
        "'/crates/suite/data/*.[et][px][dt] ."
    ));
    for suite in halfmove_suite::Builtin::ALL {
        // The files are looked at first, and the outsize table then spares us the counting.
        let script = format!("halfmove suite generate {} --dir . --hash 16000000", suite.name());
        assert!(!desk.text(&format!("{}.epd", suite.name())).is_empty());
        desk.refuses(&script, "cannot allocate");
    }
}

#[test]
fn reports_and_manual_pages_replace_only_their_kind() {
    let pom = "<?xml version=\"1.0\"?>\n<project><testsuites/></project>";
    let desk = Desk::with(&[("pom.xml", pom), ("halfmove-pgn.1", "notes")]);
    desk.refuses("halfmove verify --junit pom.xml", "no JUnit report");
    desk.refuses("halfmove man --out .", "halfmove-pgn.1, which is no manual page");
    desk.succeeds("halfmove man --out man && halfmove man --out man");
    desk.succeeds("halfmove verify --max-depth 1 --junit a.xml && ln -s a.xml b.xml");
    desk.succeeds("halfmove verify --max-depth 2 --junit b.xml && test -h b.xml");
    for name in ["a.xml", "new.xml"] {
        desk.refuses(&format!("halfmove verify --engine ./absent --junit {name}"), "absent");
    }
}

#[test]
fn a_full_disk_leaves_files_as_they_were() {
    let desk = Desk::with(&[("book", POSITION), ("out.pgn", &GAME.repeat(18))]);
    desk.succeeds(&format!("{GENERATE} && halfmove verify --max-depth 1 --junit a.xml"));
    for script in [
        &GENERATE.replace('3', "8"),
        "halfmove verify --max-depth 1 --junit a.xml",
        "halfmove man --out .",
        &format!("{MATCH} --book book --pgn out.pgn"),
    ] {
        desk.refuses(&format!("full 1; {script}"), "cannot write");
    }
    let before = desk.contents();
    let play = desk.succeeds("full 0; printf 'e4\nsave g.pgn\n' | halfmove play --two-players");
    assert!(play.stdout.contains("cannot write g.pgn") && desk.contents() == before, "{play:?}");
}

#[test]
fn a_job_on_a_full_disk_says_how_much_is_kept() {
    let desk = Desk::with(&[("notes", "")]);
    let full = desk.run("full 1; halfmove perft 5 --job job");
    let resumed = desk.succeeds("halfmove perft 5 --job job --json").json();
    let kept = resumed["job"]["resumed"].as_u64().unwrap();
    full.assert_refused(&format!(". {kept} of 400 units are kept"));
    assert!(kept > 0 && resumed["nodes"] == "4865609");
}

#[test]
fn resuming_an_edited_game_keeps_the_edits() {
    let desk = Desk::with(&[("games/1.pgn", SAVED)]);
    desk.succeeds("halfmove play --resume < /dev/null");
    assert_eq!(desk.text("games/1.pgn"), SAVED);
    desk.succeeds("echo e5 | halfmove play --resume");
    let text = desk.text("games/1.pgn");
    assert!(
        text.contains("[White \"Ada\"]") && text.contains("{mine} (1. d4) 1... e5 *"),
        "{text}"
    );
}
