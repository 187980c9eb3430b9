//! Saved games that a person has edited, and what kills leave in the record.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use halfmove_play::{Entry, Record};
use tempfile::TempDir;

const TAGS: &str = "[Event \"Club night\"]\n[Site \"Oslo\"]\n[Date \"2026.??.??\"]\n[White \"Åse\"]\n\
    [Annotator \"Ada\"]\n[HalfmoveFormat \"1\"]\n\n";
const MOVES: &str = "{Opening words} 1. e4 $1 {best by test} ({Or} 1. d4 d5 (1... f5)) 1... e5";

struct Edited {
    _home: TempDir,
    record: Record,
    path: PathBuf,
}

impl Edited {
    fn new(bytes: impl AsRef<[u8]>) -> Edited {
        let home = tempfile::tempdir().unwrap();
        let record = Record::in_folder(&home);
        fs::create_dir(record.folder()).unwrap();
        let path = record.folder().join("0.pgn");
        fs::write(&path, bytes).unwrap();
        Edited { _home: home, record, path }
    }

    /// Resumes the game, saves it after each move or `undo`, and returns its file's text.
    fn go_on(&self, steps: &str) -> String {
        let Entry { mut game, mut slot, .. } = self.record.open(&self.path).unwrap();
        let now = Instant::now();
        slot.save(&game, now).unwrap();
        for step in steps.split_whitespace() {
            match step {
                "undo" => game.undo(now).map(drop).unwrap(),
                _ => game.play_text(step, now).map(drop).unwrap(),
            }
            slot.save(&game, now).unwrap();
        }
        fs::read_to_string(slot.path().unwrap()).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let files = fs::read_dir(self.record.folder()).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[track_caller]
fn assert_keeps(text: &str, moves: &str) {
    let flat = text.replace('\n', " ");
    assert!(TAGS.lines().chain([moves]).all(|part| flat.contains(part)), "{text}");
}

#[test]
fn a_game_that_has_not_moved_on_is_not_written() {
    let text = format!("{TAGS}{MOVES} ; a remark\n*").replace('\n', "\r\n");
    let edited = Edited::new(&text);
    assert_eq!((edited.go_on(""), edited.names().len()), (text, 1));
}

#[test]
fn tags_comments_glyphs_and_variations_outlast_moves_and_takebacks() {
    let edited = Edited::new(format!("{TAGS}{MOVES} 2. Nf3 *"));
    assert_keeps(&edited.go_on("Nc6"), &format!("{MOVES} 2. Nf3 Nc6 *"));
    assert_keeps(
        &edited.go_on("undo undo Qh5 Ke7 Qxe5"),
        &format!("{MOVES} 2. Qh5 Ke7 3. Qxe5# 1-0"),
    );
    assert_eq!(edited.names(), ["0.pgn"]);
}

#[test]
fn a_takeback_that_would_drop_a_note_goes_on_in_a_new_file() {
    for last in ["2. Nf3 {hm}", "2. Nf3 $5", "2. Nf3 (2. f4)", "2. Nf3 {[%clk 0:01:00] hm [a]}"] {
        let text = format!("{TAGS}{MOVES} {last} *");
        let edited = Edited::new(&text);
        assert_keeps(&edited.go_on("undo Nc3"), &format!("{MOVES} 2. Nc3 *"));
        assert_eq!((fs::read_to_string(&edited.path).unwrap(), edited.names().len()), (text, 2));
    }
}

#[test]
fn a_file_with_text_that_a_game_cannot_hold_is_copied_first() {
    let escape_line = format!("{TAGS}% ask Ivan\n1. e4 *").into_bytes();
    let code_page = b"[White \"\xc8\xe2\xe0\xed\"]\n[HalfmoveFormat \"1\"]\n\n1. e4 *".to_vec();
    for bytes in [escape_line, code_page] {
        let edited = Edited::new(&bytes);
        assert!(edited.go_on("e5 Nf3").contains("1. e4 e5 2. Nf3 *"));
        assert_eq!(edited.names(), ["0.orig", "0.pgn"]);
        assert_eq!(fs::read(edited.path.with_extension("orig")).unwrap(), bytes);
    }
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let text = format!("{TAGS}1. e4 *");
    let edited = Edited::new(&text);
    let mut permissions = edited.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&edited.path, permissions).unwrap();
    assert_keeps(&edited.go_on("e5"), "1. e4 e5 *");
    assert_eq!(fs::read_to_string(&edited.path).unwrap(), text);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_game_stays_a_link() {
    let mut edited = Edited::new(format!("{TAGS}1. e4 *"));
    let link = edited.record.folder().with_file_name("link.pgn");
    std::os::unix::fs::symlink(&edited.path, &link).unwrap();
    edited.path = link;
    assert_eq!(edited.go_on("e5"), fs::read_to_string(&edited.path).unwrap());
    assert!(edited.path.is_symlink() && edited.names() == ["0.pgn"]);
}

#[test]
fn only_the_drafts_of_dead_processes_are_swept() {
    let edited = Edited::new(format!("{TAGS}*"));
    let make = |name: &str, text: &str| {
        let path = edited.record.folder().join(name);
        fs::write(&path, text).unwrap();
        File::options().write(true).open(path).unwrap()
    };
    make(".draft-killed", TAGS);
    make(".tmpAb3xYz", "[Eve");
    make(".tmp000old", "").set_modified(SystemTime::UNIX_EPOCH).unwrap();
    make(".draft-000new", "");
    make(".tmp-notes", TAGS);
    make(".tmpnotes1", "to do");
    let in_use = make(".draft-locked", TAGS);
    in_use.lock().unwrap();
    assert!(edited.record.history().faults.is_empty());
    assert_eq!(
        edited.names(),
        [".draft-000new", ".draft-locked", ".tmp-notes", ".tmpnotes1", "0.pgn"]
    );
}
