//! The mock engine. Cargo gives a test no other package's binary, so this one doubles as it.

const MARK: &str = "as-mock-engine";

/// A command for `--engine`, from the mock's name and perhaps a fault.
pub fn command(words: &str) -> String {
    let tests = halfmove_uci::Program::new(std::env::current_exe().unwrap());
    // The words after the test's name are more filters, which match nothing.
    format!(
        "{tests} --exact --nocapture --quiet mock::the_tests_double_as_an_engine {MARK} {words}"
    )
}

#[test]
fn the_tests_double_as_an_engine() {
    if let [_, name, fault @ ..] = &Vec::from_iter(std::env::args().skip_while(|it| it != MARK))[..]
    {
        halfmove_mock::serve(name, &fault.concat());
    }
    let program = halfmove_uci::Program::parse(&command("twin")).unwrap();
    let engine = halfmove_uci::Client::start(&program, std::time::Duration::from_secs(300));
    assert_eq!(engine.unwrap().name(), Some("twin"));
}
