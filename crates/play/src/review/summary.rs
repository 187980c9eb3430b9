//! A review as text for people.

use std::fmt;

use halfmove_chess::Color;

use super::{Judgement, Review};

/// Each faulty move with its refutation and a better line, then each side's totals.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for reviewed in &self.moves {
            let Some((judgement, verdict)) = reviewed.judgement.zip(reviewed.verdict()) else {
                continue;
            };
            let position = &reviewed.position;
            let mark = judgement.glyph().symbol().unwrap_or_default();
            let played = position.san_line(&[reviewed.played]) + mark;
            writeln!(f, "{played:<16}{verdict} ({} to {})", reviewed.before, reviewed.after)?;
            let lines = [
                ("Refutation", reviewed.refutation_text()),
                ("Better", position.san_line(&reviewed.best_line)),
            ];
            for (name, line) in lines.iter().filter(|(_, line)| !line.is_empty()) {
                writeln!(f, "{:16}{name}: {line}", "")?;
            }
        }
        if self.moves.iter().all(|reviewed| reviewed.judgement.is_none()) {
            writeln!(f, "No inaccuracies, mistakes or blunders were found.")?;
        }
        write!(f, "\n       Inaccuracies  Mistakes  Blunders  Average loss  Accuracy")?;
        for side in Color::ALL {
            let name = side.pick("White", "Black");
            let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|j| self.count(side, j));
            let loss = self.average_loss(side).map_or("-".to_owned(), |loss| format!("{loss} cp"));
            write!(f, "\n{name}{inaccuracies:>14}{mistakes:>10}{blunders:>10}{loss:>14}")?;
            write!(f, "{:>10}", self.accuracy(side).map_or("-".to_owned(), |it| format!("{it}%")))?;
        }
        Ok(())
    }
}
