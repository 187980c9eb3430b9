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
    let too_few = read("k7/8/K7/8/8/8/8/8 w; id x", None).unwrap_err().to_string();
    assert!(too_few.ends_with("but \"k7/8/K7/8/8/8/8/8 w\" has 2"), "{too_few}");
    assert!(matches!(
        "k7/8/K7/8/8/8/8/8 w K -".parse::<Epd>(),
        Err(EpdError::Fen(FenError::NeedsRepair(_)))
    ));
}

#[test]
fn endless_blank_lines_end_the_records() {
    let found: Vec<_> = records(std::io::repeat(b'\n'), None).collect();
    assert!(matches!(found[..], [Err(crate::text::TextError::NoContent { .. })]), "{found:?}");
}
