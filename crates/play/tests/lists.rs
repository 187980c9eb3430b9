//! Lists of games, and the reviews and analyses that are kept beside the record.

use std::fs;
use std::time::{Duration, Instant};

use halfmove_chess::Color;
use halfmove_chess::pgn::{GameTree, Reader};
use halfmove_play::*;

const SAMPLE: &str = include_str!("analysis-1.pgn");

fn tree(pgn: &str) -> GameTree {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn against_level_2(human: Color) -> Settings {
    Settings::against(Strength::from_level(2).unwrap(), human)
}

/// Records a game that White, the person, then resigns.
fn lose(record: &Record, moves: &str) {
    let (mut live, now) = (LiveGame::new(against_level_2(Color::White)), Instant::now());
    for text in moves.split(' ') {
        live.play_text(text, now).unwrap();
    }
    live.resign(Color::White, now).unwrap();
    record.new_slot().save(&live, now).unwrap();
}

fn collection(text: &str) -> Result<Collection, CollectionError> {
    Collection::read(text.as_bytes(), None, &Openings::default())
}

#[test]
fn a_game_is_aborted_just_if_it_ends_unrecorded() {
    for moves in [&["e4"][..], &["e4", "e5", "Nf3"]] {
        let mut settings = against_level_2(Color::Black);
        settings.time_control = "1+0".parse().ok();
        let (mut live, now) = (LiveGame::new(settings), Instant::now());
        for text in moves {
            live.play_text(text, now).unwrap();
        }
        assert!(!live.is_aborted());
        let folder = tempfile::tempdir().unwrap();
        let mut slot = Record::in_folder(folder.path()).new_slot();
        assert!(live.check_flag(now + Duration::from_secs(61)).is_some());
        slot.save(&live, now).unwrap();
        assert_eq!([live.is_aborted(), slot.path().is_none()], [moves.len() == 1; 2]);
    }
}

#[test]
fn a_review_gives_a_row_its_accuracy_until_the_moves_are_edited() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(folder.path());
    lose(&record, "e4 c5");
    let row = || record.list(&record.history(), &Openings::default()).remove(0);
    assert_eq!((row().opponent(), row().own_result()), (Some("halfmove level 2"), Some("lost")));
    assert!(row().opening.unwrap().contains("Sicilian") && row().accuracy == [None; 2]);

    assert!(!record.keep_review(&tree("1. e4 {[%eval 0.2]} *")).unwrap());
    assert!(record.keep_review(&tree("1. e4 {[%eval 0.2]} c5 {[%eval 0.2]} *")).unwrap());
    assert_eq!((row().accuracy, row().result.as_str()), ([Some(100); 2], "0-1"));

    let path = record.history().entries[0].slot.path().unwrap().to_owned();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("c5", "e6")).unwrap();
    assert_eq!(row().accuracy, [None; 2]);
}

#[test]
fn a_kept_review_shows_later_notes_and_replaces_no_later_format() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(folder.path());
    lose(&record, "e4 c5");
    let reviewed = tree("1. e4 {[%eval 0.2]} c5 {[%eval 0.3]} *");
    assert!(record.keep_review(&reviewed).unwrap());
    let entry = || record.history().entries.remove(0);
    let replace_in = |path: &std::path::Path, old, new| {
        fs::write(path, fs::read_to_string(path).unwrap().replace(old, new)).unwrap();
    };
    replace_in(entry().slot.path().unwrap(), "c5", "c5 {sharp}");
    let shown = record.tree_of(&entry()).to_string();
    assert!(shown.contains("sharp") && shown.contains("0.30"), "{shown}");

    let kept = folder.path().join(format!("reviews/{}.pgn", entry().name()));
    replace_in(&kept, "Analysis \"1\"", "Analysis \"2\"");
    assert!(record.keep_review(&reviewed).unwrap_err().to_string().contains("format \"2\""));
}

#[test]
fn the_rating_over_time_ends_at_the_standing() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(folder.path());
    assert_eq!(record.history().ratings(), []);
    for (more, points) in [(3, 3), (100, 100)] {
        (0..more).for_each(|_| lose(&record, "e4"));
        let (history, ratings) = (record.history(), record.history().ratings());
        assert_eq!(ratings.len(), points);
        assert!(ratings[0].1.elo > ratings[2].1.elo);
        assert_eq!(ratings.last().map(|last| last.1), history.standing().rating);
    }
}

#[test]
fn an_analysis_of_format_1_opens_whole_and_a_later_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Record::in_folder(folder.path()).analyses();
    let path = folder.path().join("analyses/old.pgn");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, SAMPLE).unwrap();
    let opened = shelf.open("old").unwrap();
    assert_eq!(
        opened.to_string(),
        tree(&SAMPLE.replace("[HalfmoveAnalysis \"1\"]", "")).to_string()
    );

    fs::write(&path, SAMPLE.replace("\"1\"", "\"2\"")).unwrap();
    assert!(shelf.open("old").unwrap_err().to_string().contains("format \"2\""));
    assert_eq!(shelf.save(Some("old"), &opened, &opened).unwrap(), "old-002");
}

#[test]
fn an_analysis_replaces_only_what_its_author_has_seen() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(folder.path());
    let (shelf, [first, mine, yours]) =
        (record.analyses(), ["e4 *", "e4 e5 *", "e4 c5 *"].map(tree));
    let name = shelf.save(None, &GameTree::default(), &first).unwrap();
    assert_eq!(shelf.save(Some(&name), &first, &mine).unwrap(), name);
    let copy = shelf.save(Some(&name), &first, &yours).unwrap();
    assert_eq!(
        [&name, &copy].map(|it| shelf.open(it).unwrap().to_string()),
        [mine, yours].map(|it| it.to_string())
    );
    shelf.delete(&name).unwrap();
    assert_eq!(shelf.games().unwrap().map(|it| it.name).collect::<Vec<_>>(), [copy]);

    let elsewhere = folder.path().join("elsewhere");
    for name in ["../elsewhere", "a/b", elsewhere.to_str().unwrap()] {
        let faults = [
            shelf.save(Some(name), &first, &first).unwrap_err(),
            shelf.open(name).unwrap_err(),
            shelf.delete(name).unwrap_err(),
            record.open_named(name).unwrap_err(),
        ];
        assert!(faults.iter().all(|it| it.to_string().contains("not a file's name")), "{name}");
    }
}

#[test]
fn a_search_wants_every_word_and_whole_numbers() {
    let pgn = "[White \"Réti, R.\"][Date \"1924.03.??\"][Result \"1-0\"] 1. e4 c6 1-0";
    let row = Listed::of(&tree(pgn), &Openings::default());
    assert_eq!(row.date, "1924.03");
    let finds = |text| row.matches(&Query::new(text));
    assert_eq!(["", "caro RÉTI", "Réti, 1924", "1924.03", "1-0"].map(finds), [true; 5]);
    assert_eq!(["réti sicilian", "24", "0-1"].map(finds), [false; 3]);
}

#[test]
fn positions_are_listed_too() {
    let text = "Kings\n4k3/8/8/8/8/8/8/4K3 w - - id \"one\";\n8/8/8/8/8/8/8/8 w - -\n4k3/8/8/8/8/8/8/3K4 b - -";
    let file = collection(text).unwrap();
    assert_eq!((file.rows().len(), file.rows()[0].event.as_str()), (3, "one"));
    assert!(file.rows()[1].fault.is_some() && file.game(1).is_err());
    assert_eq!(file.game(2).unwrap().0.start().turn(), Color::Black);
}

#[test]
fn too_many_games_are_refused() {
    assert!(matches!(collection(&"1. e4 *\n".repeat(500_001)), Err(CollectionError::TooMany)));
}

#[test]
fn each_row_opens_its_own_game_however_the_file_is_damaged() {
    let scraps = [
        "[White \"A\"]\n",
        "[White \"B\"]\n",
        "\n",
        "1. e4 ",
        "e5 ",
        "1. d4 ",
        "Ke7 ",
        "* ",
        "1-0\n",
        "{",
        "}",
        "(",
        ")",
        "; ",
        "[FEN \"x\"]\n",
        "[Result \"0-1\"]\n",
        "word ",
        "\n\n",
    ];
    let (mut rng, openings, mut opened) = (fastrand::Rng::with_seed(1), Openings::default(), 0);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..30)).map(|_| rng.choice(scraps).unwrap()).collect();
        let Ok(file) = Collection::read(text.as_bytes(), None, &openings) else { continue };
        for (index, row) in file.rows().iter().enumerate() {
            match file.game(index) {
                Ok((tree, _)) => assert_eq!(&Listed::of(&tree, &openings), row, "{text:?}"),
                Err(error) => assert_eq!(Some(error.to_string()), row.fault, "{text:?}"),
            }
            opened += 1;
        }
    }
    assert!(opened > 20_000, "{opened}");
}
