use super::*;

const FIELDS: &str = "r3k3/8/8/8/8/8/8/4K2R w Kq -";

fn parse(tail: &str) -> Result<Epd, EpdError> {
    format!("{FIELDS}{tail}").parse()
}

#[test]
fn counters_come_from_fields_or_operations() {
    for (tail, counters) in [
        ("", (0, 1)),
        (" 7", (7, 1)),
        ("\t7  30;", (7, 30)),
        (" hmvc 7; fmvn 30", (7, 30)),
        (" 0 1 ;fmvn 30;", (0, 30)),
    ] {
        let Epd { position, operations, .. } = parse(tail).unwrap();
        assert_eq!((position.halfmove_clock(), position.fullmove_number()), counters, "{tail}");
        assert_eq!(operations, []);
    }
}

#[test]
fn operands_may_be_many_none_or_quoted() {
    let epd = parse(r#" 0 1 bm O-O  Rh8+;noop ; id "a; \"b\" C:\new"; c0 “d e”"#).unwrap();
    assert_eq!(epd.operands("BM").unwrap(), ["O-O", "Rh8+"]);
    assert_eq!(epd.operands("noop"), Some(&[][..]));
    assert_eq!(epd.operand("id"), Some(r#"a; "b" C:\new"#));
    assert_eq!(epd.operand("c0"), Some("d e"));
    assert_eq!(epd.operands("am"), None);
}

#[test]
fn what_is_written_reads_back() {
    let epd =
        parse(" 7 30").unwrap().with("bm", ["O-O"]).with("id", ["x"]).with("s", ["", "a;\"\\"]);
    let text = format!(r#"{FIELDS} bm O-O; id "x"; s "" "a;\"\\"; hmvc 7; fmvn 30;"#);
    assert_eq!(epd.to_string(), text);
    assert_eq!(text.parse(), Ok(epd));

    let chess960 = Epd::new(Position::chess960(0).unwrap());
    assert_eq!(chess960.to_string().parse(), Ok(chess960));
    assert_eq!(Operation::new("c0", ["a\nb"]).to_string(), "c0 \"a b\"");
}

#[test]
fn faults_are_named() {
    assert_eq!(parse(" 0 1 20"), Err(EpdError::Opcode("20".into())));
    assert_eq!(parse(" id \"x;"), Err(EpdError::UnclosedQuote("\"x;".into())));
    assert_eq!(parse(" hmvc -1"), Err(EpdError::Counter("hmvc -1".into())));
    assert_eq!(parse(" bm O-O; BM Rh8;"), Err(EpdError::Repeated("BM".into())));
    assert!(parse(" bm O-O; bm O-O; c0 a; c0 b").is_ok());
    let too_few = read("k7/8/K7/8/8/8/8/8; id x", None).unwrap_err().to_string();
    assert!(too_few.ends_with("but \"k7/8/K7/8/8/8/8/8\" has 1"), "{too_few}");
    assert!(matches!(
        "k7/8/K7/8/8/8/8/8 w K -".parse::<Epd>(),
        Err(EpdError::Fen(FenError::NeedsRepair(_)))
    ));
}

#[test]
fn free_notes_are_kept() {
    let epd =
        parse(r#" bm #3; 00:02 @ C2/R1; v=31;Duals(2); 5'3" (x) ; id a; seen here; seen there"#)
            .unwrap();
    assert_eq!(epd.notes, ["00:02 @ C2/R1", "v=31", "Duals(2)", "5'3\" (x)"]);
    assert_eq!((epd.operand("bm"), epd.operand("id")), (Some("#3"), Some("a")));
    for epd in [epd, parse("; 1-0").unwrap(), parse(" 3 9; // 1-0").unwrap()] {
        assert_eq!(epd.to_string().parse(), Ok(epd));
    }
}

#[test]
fn a_misspelt_answer_is_no_note() {
    assert_eq!(parse("; bm:Rh8"), Err(EpdError::Opcode("bm:Rh8".into())));
    assert_eq!(parse(" bm O-O; \u{200b}am Rh8").unwrap().operand("am"), Some("Rh8"));
    let cyrillic = parse(" bm O-O; \u{430}m Rh8").unwrap_err().to_string();
    assert!(cyrillic.ends_with("(with the Cyrillic U+0430)"), "{cyrillic}");
}

#[test]
fn a_short_fen_ends_at_its_operations() {
    for fen in ["k7/8/K7/8/8/8/8/7R w", "k7/8/K7/8/8/8/8/7R_w_-_-_0_1"] {
        assert_eq!(split(&format!("{fen} bm Rh8; id x")), (fen, "bm Rh8; id x"));
    }
}

#[test]
fn only_prose_above_the_first_position_is_a_title() {
    let are_titles = |text: &str| -> Vec<bool> {
        let text = text.replace('@', FIELDS);
        let all = records(text.as_bytes(), None).map(Result::unwrap);
        all.map(|record| matches!(record.epd, Err(EpdError::Title(_)))).collect()
    };
    assert_eq!(are_titles("Matt am 1/2/2020\n\n=====\n@\nThe end"), [true, true, false, false]);
    for broken in ["8/8 w", "r3k3 w - -", "x bm e4;", "startpos", "1. @"] {
        assert_eq!(are_titles(broken), [false], "{broken}");
    }
}

#[test]
fn endless_blank_lines_end_the_records() {
    let found: Vec<_> = records(std::io::repeat(b'\n'), None).collect();
    assert!(matches!(found[..], [Err(crate::text::TextError::NoContent { .. })]), "{found:?}");
}
