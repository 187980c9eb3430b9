//! Where an engine's output holds its counts, learnt from an answer that is known beforehand.

use super::tokens::{Token, tokens};

/// Which number on a line belongs to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// The first, second or later number after it.
    After(usize),
    Before,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct MoveLines {
    column: Column,
    /// Whether they start with `info`. If not, such lines are only remarks.
    in_info: bool,
}

impl MoveLines {
    fn read(self, line: &[Token]) -> Vec<(String, u128)> {
        if is_info(line) && !self.in_info {
            return Vec::new();
        }
        let read_at = |(index, token): (usize, &Token)| {
            let Token::Move(text) = token else { return None };
            let count = match self.column {
                Column::Before => number(line[..index].last()?),
                Column::After(nth) => line[index + 1..]
                    .iter()
                    .take_while(|it| !is_move(it))
                    .filter_map(number)
                    .nth(nth),
            };
            Some((text.clone(), count?))
        };
        line.iter().enumerate().filter_map(read_at).collect()
    }
}

/// One token of the line that holds the total.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Slot {
    Word(String),
    AnyNumber,
    Depth,
    Total,
    /// The start or the end of the line.
    Edge,
}

/// The words round the total: as few as tell it from the other numbers, since what stands further
/// off, such as a prompt or a speed, may change.
#[derive(Clone, Debug, PartialEq, Eq)]
struct TotalLine {
    slots: Vec<Slot>,
    /// How many lines of the same shape come before it.
    skips: usize,
    /// It has one such line for each ply, and so that many more than the depth.
    skips_plies: bool,
}

/// Words beside a count of leaves, and beside a number that equals it only by chance.
const COUNT_WORDS: [&str; 7] =
    ["nodes", "total", "leaves", "leaf", "perft", "searched", "positions"];
const OTHER_WORDS: [&str; 8] =
    ["nps", "speed", "per", "second", "time", "generated", "made", "depth"];

impl TotalLine {
    fn learn(lines: &[Vec<Token>], index: usize, at: usize, depth: u32) -> TotalLine {
        let shape = |names_depth: bool| {
            let slot = |(place, token): (usize, &Token)| match token {
                Token::Word(word) => Slot::Word(word.clone()),
                _ if place == at => Slot::Total,
                _ if names_depth && number(token) == Some(depth.into()) => Slot::Depth,
                _ => Slot::AnyNumber,
            };
            let slots = lines[index].iter().enumerate().map(slot);
            [Slot::Edge].into_iter().chain(slots).chain([Slot::Edge]).collect::<Vec<_>>()
        };
        let (at, end) = (at + 1, lines[index].len() + 2);
        let is_word = |slot: &Slot| matches!(slot, Slot::Word(_));
        let mut windows = Vec::new();
        // An engine that prints a total for each depth on the way names the depth beside it.
        for slots in [shape(false), shape(true)] {
            let nearest = slots[..at].iter().rposition(is_word);
            let first_end = if nearest.is_some() { at + 1 } else { at + 2 };
            for (from, to) in (first_end..=end.min(at + 4))
                .flat_map(|to| (0..=nearest.unwrap_or(0)).rev().take(8).map(move |from| (from, to)))
            {
                windows.push(slots[from..to].to_vec());
            }
        }
        let places = |slots: &[Slot]| -> Vec<(usize, usize)> {
            let plain = lines.iter().enumerate().filter(|(_, line)| !line.iter().any(is_move));
            let found = plain
                .flat_map(|(index, line)| totals(slots, line, depth).map(move |it| (index, it.0)));
            found.collect()
        };
        let slots =
            windows.into_iter().min_by_key(|slots| places(slots).len()).expect("it has one");
        let places = places(&slots);
        let skips = places.partition_point(|&place| place < (index, at));
        let skips_plies = skips + 1 >= depth as usize && skips + 1 == places.len();
        let skips = if skips_plies { skips + 1 - depth as usize } else { skips };
        TotalLine { slots, skips, skips_plies }
    }
}

/// The numbers in `line` that stand where the total does in `slots`, with their places from 1.
fn totals(slots: &[Slot], line: &[Token], depth: u32) -> impl Iterator<Item = (usize, u128)> {
    (0..=line.len()).filter_map(move |start| {
        let mut total = None;
        for (place, slot) in (start..).zip(slots) {
            match (slot, place.checked_sub(1).and_then(|index| line.get(index))) {
                (Slot::Word(wanted), Some(Token::Word(word))) if wanted == word => {}
                (Slot::Depth, Some(&Token::Number(number))) if number == depth.into() => {}
                (Slot::Total, Some(&Token::Number(number))) => total = Some((place, number)),
                (Slot::AnyNumber, Some(Token::Number(_))) | (Slot::Edge, None) => {}
                _ => return None,
            }
        }
        total
    })
}

/// What has been read of one answer.
#[derive(Debug, Default)]
pub(super) struct Reading {
    pub moves: Vec<(String, u128)>,
    pub total: Option<u128>,
    /// Lines of the total's shape.
    totals: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    moves: Option<MoveLines>,
    total: Option<TotalLine>,
    /// The total comes after the moves, and so ends the answer.
    pub ends_with_total: bool,
    /// How many lines with text in them follow the total.
    pub trailer: usize,
}

impl Layout {
    /// Finds the right counts in `lines`. Half of the moves are enough, since the engine is
    /// presumably faulty; if it gets their counts wrong too, see [`Layout::guess`].
    pub fn learn(lines: &[String], depth: u32, truth: &[(String, u128)]) -> Layout {
        Layout::fit(lines, depth, truth, |listed| truth.contains(listed))
    }

    /// Takes the first number after each legal move as its count, whatever it is.
    pub fn guess(lines: &[String], depth: u32, truth: &[(String, u128)]) -> Layout {
        Layout::fit(lines, depth, truth, |listed| truth.iter().any(|(text, _)| *text == listed.0))
    }

    fn fit(
        texts: &[String],
        depth: u32,
        truth: &[(String, u128)],
        is_right: impl Fn(&(String, u128)) -> bool,
    ) -> Layout {
        let lines: Vec<Vec<Token>> = texts.iter().map(|line| tokens(line)).collect();
        let listed = |shape: MoveLines| lines.iter().flat_map(move |line| shape.read(line));
        let columns = (0..4).map(Column::After).chain([Column::Before]);
        let moves = columns
            .flat_map(|column| [false, true].map(|in_info| MoveLines { column, in_info }))
            .find(|&shape| 2 * listed(shape).filter(&is_right).count() >= truth.len());

        let mut layout = Layout { moves, ..Layout::default() };
        let (sum, last_move) = match moves {
            Some(shape) => (
                listed(shape).fold(0, |sum, (_, count)| count.saturating_add(sum)),
                lines.iter().rposition(|line| !shape.read(line).is_empty()),
            ),
            None => (truth.iter().map(|(_, count)| count).sum(), None),
        };
        let places = lines.iter().enumerate().filter(|(_, line)| !line.iter().any(is_move));
        let places = places.flat_map(|(index, line)| (0..line.len()).map(move |at| (index, at)));
        let places = places.filter(|&(index, at)| lines[index][at] == Token::Number(sum));
        if let Some((index, at)) = places.min_by_key(|&(index, at)| doubt(&lines[index], at)) {
            layout.total = Some(TotalLine::learn(&lines, index, at, depth));
            layout.ends_with_total = Some(index) > last_move;
            let after = texts[index + 1..].iter();
            layout.trailer = after.filter(|line| !line.trim().is_empty()).count();
        }
        layout
    }

    pub fn lists_moves(&self) -> bool {
        self.moves.is_some()
    }

    pub fn has_total(&self) -> bool {
        self.total.is_some()
    }

    pub fn read(&self, line: &str, depth: u32, reading: &mut Reading) {
        let line = tokens(line);
        if line.iter().any(is_move) {
            reading.moves.extend(self.moves.into_iter().flat_map(|shape| shape.read(&line)));
        } else if let Some(shape) = &self.total {
            let plies = if shape.skips_plies { depth.saturating_sub(1) as usize } else { 0 };
            for (_, total) in totals(&shape.slots, &line, depth) {
                if reading.totals == shape.skips + plies {
                    reading.total = Some(total);
                }
                reading.totals += 1;
            }
        }
    }
}

/// How little the words beside a number suggest that it counts leaves.
fn doubt(line: &[Token], at: usize) -> i32 {
    let is_among = |place: Option<usize>, words: &[&str]| {
        let token = place.and_then(|place| line.get(place));
        i32::from(matches!(token, Some(Token::Word(word)) if words.contains(&word.as_str())))
    };
    let weigh = |place| is_among(place, &OTHER_WORDS) - is_among(place, &COUNT_WORDS);
    2 * weigh(at.checked_sub(1)) + weigh(Some(at + 1))
}

fn is_move(token: &Token) -> bool {
    matches!(token, Token::Move(_))
}

fn is_info(line: &[Token]) -> bool {
    matches!(line.first(), Some(Token::Word(word)) if word == "info")
}

fn number(token: &Token) -> Option<u128> {
    if let Token::Number(number) = token { Some(*number) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Learns from `sample` with one set of counts, and reads it back with another.
    fn reread(sample: &str) -> (Reading, bool) {
        let fill = |depth: &str, first: &str, second: &str, total: &str| -> Vec<String> {
            let text = sample.replace('D', depth).replace('X', first).replace('Y', second);
            text.replace('Z', total).lines().map(str::to_owned).collect()
        };
        let truth = [("a2a3".to_owned(), 380), ("e2e4".to_owned(), 600)];
        let layout = Layout::learn(&fill("3", "380", "600", "980"), 3, &truth);
        let mut reading = Reading::default();
        for line in fill("4", "8,457", "13160", "21,617") {
            layout.read(&line, 4, &mut reading);
        }
        (reading, layout.ends_with_total)
    }

    #[test]
    fn move_lines_and_totals_are_found_in_any_shape() {
        for sample in [
            "a2a3: X\ne2e4: Y\n\nnodes searched: Z",
            "a2a3 X\ne2e4 Y\n\nZ",
            "1) a2a3: X\n2) e2e4: Y\nmoves: 2\ntotal: Z\ntotal time: 7",
            "| a2a3 | 0.01 | X | X |\n| e2e4 | 12 ms | Y | Z |\nZ in 12ms (5 nps)",
            "X a2a3\nY e2e4\ntook 3 ms for Z nodes",
            "info string book e2e4 12\na2a3 -> X\ne2e4 -> Y\ninfo depth D time 3 nodes Z nps 9",
            "info move a2a3 nodes X\ninfo move e2e4 nodes Y\ninfo nodes Z",
            "{\"a2a3\": X, \"e2e4\": Y}\nperft(D) = Z",
        ] {
            let (reading, ends_with_total) = reread(sample);
            let expected = [("a2a3".to_owned(), 8457), ("e2e4".to_owned(), 13160)];
            assert_eq!(reading.moves, expected, "{sample}");
            assert_eq!((reading.total, ends_with_total), (Some(21617), true), "{sample}");
        }
    }

    #[test]
    fn a_total_is_told_from_those_of_shallower_depths() {
        let (reading, ends) = reread("depth 1 nodes 2\ndepth D nodes Z");
        assert_eq!((reading.total, ends), (Some(21617), true));
        let (reading, ends) = reread("nodes 2\nnodes Z");
        assert_eq!((reading.total, ends), (Some(21617), true));

        let truth = [("a2a3".to_owned(), 980)];
        let layout =
            Layout::learn(&["nodes 2", "nodes 40", "nodes 980"].map(String::from), 3, &truth);
        let mut reading = Reading::default();
        for line in ["nodes 3", "nodes 50"] {
            layout.read(line, 2, &mut reading);
        }
        assert_eq!(reading.total, Some(50));
    }

    #[test]
    fn a_total_is_told_from_other_summary_lines() {
        for sample in [
            "perft Z leaves in 6ms\nperft 999 moves generated",
            "perft 999 moves generated\nperft Z leaves in 6ms",
            "nps: 980\nnodes: Z",
            "inner nodes 41\nleaf nodes Z\nnodes per second 7",
            "total: 2\ntotal: Z\ntotal: 15",
        ] {
            assert_eq!(reread(sample).0.total, Some(21617), "{sample}");
        }
    }

    #[test]
    fn a_prompt_before_the_total_may_change() {
        let truth = [("a2a3".to_owned(), 980)];
        let layout = Layout::learn(&["White(1): White(1): Nodes: 980".to_owned()], 3, &truth);
        let mut reading = Reading::default();
        layout.read("Black(7): Nodes: 12", 1, &mut reading);
        assert_eq!(reading.total, Some(12));
    }

    #[test]
    fn a_total_that_comes_first_does_not_end_the_answer() {
        let (reading, ends) = reread("total Z\na2a3 X\ne2e4 Y");
        assert_eq!((reading.total, reading.moves.len(), ends), (Some(21617), 2, false));
    }
}
