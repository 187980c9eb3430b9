//! The options that an engine declares.

use std::time::Duration;

use halfmove_uci::{OptionKind, OptionSpec, ParseError, Reply};

use super::session::{Session, Step, Stop, advice, breach, game};

/// Parts of the names of options whose greatest value could take the whole machine.
const RESOURCES: [&str; 9] =
    ["hash", "cache", "thread", "core", "cpu", "memory", "size", "table", "mb"];
/// Parts of the names of options that may write files, reach a network or change the game.
const UNTOUCHED: [&str; 13] = [
    "log", "file", "learn", "save", "write", "persist", "book", "debug", "exp", "online", "cloud",
    "variant", "protocol",
];
/// An option may set a least time for a move, so a search is stopped after this long.
const SEARCH: Duration = Duration::from_millis(300);

fn declaration_fault(line: &str, earlier: &[OptionSpec]) -> Result<Option<OptionSpec>, String> {
    let option = match line.parse() {
        Ok(Reply::Option(option)) => option,
        Err(error @ ParseError::Malformed { message: "option", .. }) => {
            return Err(format!("An option cannot be read ({error})."));
        }
        _ => return Ok(None),
    };
    let fault = match &option.kind {
        _ if OptionSpec::find(earlier, &option.name).is_ok() => "is declared twice",
        OptionKind::Spin { min: i64::MIN, .. } | OptionKind::Spin { max: i64::MAX, .. } => {
            "has no whole number for its min or max"
        }
        OptionKind::Spin { default, min, max } if !(min..=max).contains(&default) => {
            "has a default outside its own range"
        }
        OptionKind::Combo { default, .. } if option.value(Some(default)).is_err() => {
            "has a default that is none of its choices"
        }
        _ => return Ok(Some(option)),
    };
    Err(format!("The option {} {fault}.", option.name))
}

pub fn declarations(engine: &mut Session) -> Step {
    let mut earlier = Vec::new();
    for line in engine.greeting.clone() {
        match declaration_fault(&line, &earlier) {
            Ok(option) => earlier.extend(option),
            Err(text) => {
                engine.transcript.quote(&line);
                return breach(text);
            }
        }
    }
    Ok(())
}

pub fn common(engine: &mut Session) -> Step {
    let is_missing = |name: &&str| OptionSpec::find(&engine.options, name).is_err();
    let missing: Vec<_> = ["Hash", "Threads"].into_iter().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = engine.options.iter().map(|option| option.name.as_str()).collect();
    engine.transcript.quote(&format!("({} options) {}", names.len(), names.join(", ")));
    advice(format!("The engine declares no option {}.", missing.join(" or ")))
}

/// The values to try, and then the default. Strings and buttons could do anything, and are left.
fn extremes(option: &OptionSpec) -> Vec<String> {
    let name = option.name.to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    match &option.kind {
        _ if has(&UNTOUCHED) => Vec::new(),
        &OptionKind::Spin { default, min, max } if min > i64::MIN && max < i64::MAX => {
            let most = if has(&RESOURCES) { max.min(default.max(2)) } else { max };
            [min, most, default].map(|value| value.to_string()).into()
        }
        OptionKind::Check { default } => [!default, *default].map(|it| it.to_string()).into(),
        OptionKind::Combo { default, choices } => {
            choices.iter().take(8).chain([default]).cloned().collect()
        }
        _ => Vec::new(),
    }
}

pub fn bounds(engine: &mut Session) -> Step {
    engine.new_game()?;
    let mut options = engine.options.clone();
    // The engine may run only with the user's value, as when its default needs a file.
    options.retain(|option| !engine.fixed.contains(&option.name));
    for option in options {
        let mut values = extremes(&option);
        let default = values.pop();
        for value in values {
            try_value(engine, &option.name, &value).map_err(|stop| match stop {
                Stop::Breach(text) => Stop::Breach(format!("{text} {} was {value}.", option.name)),
                Stop::Late(text) => Stop::Late(format!("{text} {} was {value}.", option.name)),
                other => other,
            })?;
        }
        default.map(|value| engine.set_if_declared(&option.name, value)).transpose()?;
    }
    Ok(())
}

fn try_value(engine: &mut Session, name: &str, value: &str) -> Step {
    engine.set_if_declared(name, value)?;
    engine.synchronise()?;
    engine.set(game(None, "e2e4"))?;
    engine.send("go wtime 8000 btime 8000 depth 2")?;
    match engine.answer_within(SEARCH)? {
        Some(answer) => engine.legal(answer).map(drop),
        None => engine.search("stop").map(drop),
    }
}
