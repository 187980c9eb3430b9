//! Messages as real clients and engines write them.

use halfmove_chess::{CastlingMode, Game, Position};
use halfmove_uci::{Command, Info, OptionSpec, OptionValue, ParseError, Reply, SetPosition};

#[test]
fn commands_are_read_as_clients_write_them() {
    for (sent, meant) in [
        ("\u{feff}uci\r", "uci"),
        ("IsReady\0", "isready"),
        ("debug on", "debug on"),
        ("register later", "register later"),
        ("setoption  name Move   Overhead value 30", "setoption name Move Overhead value 30"),
        ("setoption name Clear Hash", "setoption name Clear Hash"),
        ("setoption name Path value /my  value", "setoption name Path value /my  value"),
        ("position\tstartpos moves", "position startpos"),
        ("position startpos moves e2e4  a7a8Q", "position startpos moves e2e4 a7a8q"),
        ("position fen 8/8 w - - moves e2e4", "position fen 8/8 w - - moves e2e4"),
        ("go", "go"),
        ("go wtime 100", "go wtime 100"),
        ("go wtime 500.7 btime -42000 winc 0 movestogo 0", "go wtime 500 btime 0 winc 0"),
        ("go searchmoves e2e4 d2d4 depth 3 ponder", "go ponder depth 3 searchmoves e2e4 d2d4"),
        ("go depth 99999999999 nodes -1", "go depth 4294967295 nodes 0"),
        ("go movetime 1e300 infinite", "go movetime 1000000000000 infinite"),
        ("go perft 5", "go perft 5"),
    ] {
        let command: Command = sent.parse().unwrap();
        assert_eq!(command.to_string(), meant);
        assert_eq!(meant.parse(), Ok(command));
    }
}

#[test]
fn errors_name_the_word() {
    assert_eq!(" \t".parse::<Command>(), Err(ParseError::Blank));
    for (sent, error) in [
        ("xboard", r#"unknown command "xboard""#),
        ("go dept 5", r#"go: expected a limit such as depth 10, found "dept""#),
        ("go wtime", "go: expected a number after wtime, found nothing"),
        ("go wtime NaN", r#"go: expected a number after wtime, found "NaN""#),
        ("go perft -1", r#"go: expected a number after perft, found "-1""#),
        ("position start", r#"position: expected startpos or fen, found "start""#),
        ("position startpos e2e4", r#"position: expected the word moves, found "e2e4""#),
        (
            "position startpos moves é4",
            r#"position: expected a move like e2e4 or a7a8q, found "é4""#,
        ),
        ("setoption Hash 1", r#"setoption: expected name NAME value VALUE, found "Hash""#),
    ] {
        assert_eq!(sent.parse::<Command>().unwrap_err().to_string(), error);
    }
}

#[test]
fn replies_are_read_as_engines_write_them() {
    for (sent, meant) in [
        ("id name  Toga II 3.0 ", "id name Toga II 3.0"),
        ("bestmove e2e4 ponder e7e5", "bestmove e2e4 ponder e7e5"),
        ("bestmove e2e4 ponder (none)", "bestmove e2e4"),
        ("bestmove (none)", "bestmove 0000"),
        ("bestmove a1a1", "bestmove 0000"),
        (
            "info time 3 cpuload 990 score cp -7 upperbound depth 2 pv e2e4 e7e5 <HT> wdl 1 2 997",
            "info depth 2 score cp -7 upperbound wdl 1 2 997 time 3 pv e2e4 e7e5",
        ),
        ("info depth score mate +3", "info score mate 3"),
        ("info string depth 3  pv", "info string depth 3  pv"),
        (
            "option name Book File type string default",
            "option name Book File type string default <empty>",
        ),
        (
            "option name X type spin min -5 max 9 default 2",
            "option name X type spin default 2 min -5 max 9",
        ),
        ("option name X type check default TRUE", "option name X type check default true"),
        (
            "option name X type combo default A b var A b var C",
            "option name X type combo default A b var A b var C",
        ),
    ] {
        let reply: Reply = sent.parse().unwrap();
        assert_eq!(reply.to_string(), meant);
        assert_eq!(meant.parse(), Ok(reply));
    }
    assert_eq!(Info::string("a\nbestmove").to_string(), "info string a bestmove");
}

#[test]
fn option_values_are_checked() {
    let option = |kind: &str| match format!("option name X type {kind}").parse() {
        Ok(Reply::Option(option)) => option,
        other => panic!("{other:?}"),
    };
    let text = |text: &str| Ok(OptionValue::Text(text.to_owned()));
    assert_eq!(option("check default false").value(Some("True")), Ok(OptionValue::Check(true)));
    assert_eq!(option("combo default A var A var Bold").value(Some("bold")), text("Bold"));
    assert_eq!(option("string default x").value(Some("<empty>")), text(""));
    let error = option("spin default 1 min 1 max 8").value(Some("9")).unwrap_err();
    assert_eq!(error.to_string(), r#"option X needs a whole number from 1 to 8, not "9""#);
    let error = OptionSpec::find(&[option("button")], "Y").unwrap_err();
    assert_eq!(error.to_string(), r#"there is no option "Y"; the engine has X"#);
}

#[test]
fn a_game_survives_the_position_command() {
    let mut game = Game::new("4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse::<Position>().unwrap());
    game.play(game.position().parse_uci("e1g1").unwrap()).unwrap();
    for (mode, ending) in [
        (CastlingMode::Standard, "w K - 0 1 moves e1g1"),
        (CastlingMode::Chess960, "w H - 0 1 moves e1h1"),
    ] {
        let command = SetPosition::new(&game, mode);
        assert!(command.to_string().ends_with(ending), "{command}");
        assert_eq!(command.resolve(Some(mode)).unwrap().0, game);
    }
    let illegal = SetPosition { fen: None, moves: vec!["e2e4".parse().unwrap(); 2] };
    let error = illegal.resolve(None).unwrap_err().to_string();
    assert!(error.starts_with("move 2 of the list: e2e4 is not legal"), "{error}");
}

#[test]
fn unknown_words_beside_a_limit_are_skipped() {
    let Ok(Command::Go(go)) = "go wtime 900 wdelay 5 btime 800".parse() else { panic!() };
    assert_eq!((&*go.to_string(), go.skipped), ("go wtime 900 btime 800", Some("wdelay".into())));
}
