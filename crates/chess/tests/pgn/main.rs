//! PGN: reading, faults, limits and writing.

mod editing;
mod faults;
mod forms;
mod notations;
mod pasted;
mod reading;
mod results;
mod selecting;
mod starts;
mod writing;

use halfmove_chess::pgn::{GameTree, Reader};

/// Each game's main line in UCI notation, or its error. Both ways of reading must agree.
fn outline(text: impl AsRef<[u8]>) -> Vec<String> {
    let mut fast = Reader::new(text.as_ref());
    let outlines = Reader::new(text.as_ref()).map(|tree| {
        let (tree, line) = match (tree, fast.next_main_line().unwrap()) {
            (Ok(tree), Ok(line)) => (tree, line),
            (Err(error), Err(same)) if error.to_string() == same.to_string() => {
                return error.to_string();
            }
            differing => panic!("{differing:?}"),
        };
        assert_eq!(tree.main_line().map(|id| tree[id].mv()).collect::<Vec<_>>(), line.moves);
        assert_eq!((&tree.tags, tree[tree.end()].position()), (&line.tags, &line.end));
        assert_eq!(line.positions().last(), Some(line.end));
        let uci = |mv: halfmove_chess::Move| mv.to_uci(line.castling_mode).to_string();
        let words = line.moves.iter().map(|mv| mv.map_or("0000".to_owned(), uci));
        words.collect::<Vec<_>>().join(" ")
    });
    let outlines = outlines.collect();
    assert!(fast.next_main_line().is_none());
    outlines
}

/// The message of the one faulty game in `text`, which must spoil neither neighbour.
#[track_caller]
fn fault(text: &str) -> String {
    let found = outline(format!(
        "[Event \"a\"]\n1. a3 *\n\n[Event \"b\"]\n{text}\n\n[Event \"c\"]\n1. h3 *"
    ));
    let [before, error, after] = &found[..] else { panic!("{text}: {found:?}") };
    assert_eq!([before, after], ["a2a3", "h2h3"], "{text}");
    error.split_once(": ").unwrap_or_else(|| panic!("{text} is read as {error}")).1.to_owned()
}

fn trees(text: impl AsRef<[u8]>) -> Vec<GameTree> {
    Reader::new(text.as_ref()).map(Result::unwrap).collect()
}

#[track_caller]
fn tree(text: impl AsRef<[u8]>) -> GameTree {
    let [tree] = trees(text).try_into().expect("one game");
    tree
}

/// What is written after the tags.
fn movetext(tree: &GameTree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.trim_end().to_owned()
}
