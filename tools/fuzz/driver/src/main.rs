//! Runs the target named in `FUZZ_TARGET` under libFuzzer, in the folder that tools/fuzz/run makes.
//!
//! A panic does not end the run: its input is saved, unless a shorter one has failed at that line.

#![no_main]

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use halfmove_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(if name.is_empty() { 0 } else { 2 })
    })
});
/// The place and the message of the latest panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));
/// The length of the shortest input that failed at each place.
static SHORTEST: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

fn start() {
    for (number, seed) in TARGET.seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed).expect("there is a folder named corpus");
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| {
            format!("{}-{}", at.file().rsplit(['/', '\\']).next().unwrap_or_default(), at.line())
        });
        *PANIC.lock().unwrap() = (place.unwrap_or_default(), panic.to_string());
    }));
}

fn save_finding(input: &[u8]) {
    let (place, message) = PANIC.lock().unwrap().clone();
    let mut shortest = SHORTEST.lock().unwrap();
    if shortest.get(&place).is_none_or(|&length| input.len() < length) {
        for (extension, content) in [("input", input), ("txt", message.as_bytes())] {
            fs::write(format!("findings/{place}.{extension}"), content)
                .expect("there is a folder named findings");
        }
        shortest.insert(place, input.len());
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    if panic::catch_unwind(|| (TARGET.check)(input)).is_err() {
        save_finding(input);
    }
});
