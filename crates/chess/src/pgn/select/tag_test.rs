//! Tests on a game's tags.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::excerpt;
use crate::pgn::Tags;

/// A test such as `White=Tal, Mikhail`, `Event~Blitz`, `WhiteElo>=2000` or `Date<2020.06`.
///
/// `=` and `!=` compare text and `~` seeks it, in its own case. `<`, `<=`, `>` and `>=` compare
/// numbers and dates. A date is compared as far as the test gives it, so `Date=2020` is the whole
/// year. A tag that is missing or unknown passes only `!=`. The tag's name may be in any case.
///
/// ```
/// use halfmove_chess::pgn::{TagTest, Tags};
///
/// let mut tags = Tags::default();
/// tags.set("Date", "2020.07.??");
/// assert!("Date>2020-06-30".parse::<TagTest>()?.passes(&tags));
/// assert!(!"WhiteElo<1500".parse::<TagTest>()?.passes(&tags));
/// # Ok::<(), halfmove_chess::pgn::TagTestError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TagTest {
    name: String,
    relation: Relation,
    text: String,
    number: Option<f64>,
    /// The year, and perhaps the month and the day.
    date: Option<Vec<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Relation {
    Equal,
    Unequal,
    Contains,
    Order { side: Ordering, or_equal: bool },
}

/// Each before any that it starts with.
const SIGNS: [(&str, Relation); 8] = [
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    ("~", Relation::Contains),
    ("<=", Relation::Order { side: Ordering::Less, or_equal: true }),
    ("<", Relation::Order { side: Ordering::Less, or_equal: false }),
    (">=", Relation::Order { side: Ordering::Greater, or_equal: true }),
    (">", Relation::Order { side: Ordering::Greater, or_equal: false }),
];
const DATE_MARKS: [char; 3] = ['.', '-', '/'];

/// Why text is not a [`TagTest`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a test: expected {expected}")]
pub struct TagTestError {
    text: String,
    expected: &'static str,
}

impl FromStr for TagTest {
    type Err = TagTestError;

    fn from_str(test: &str) -> Result<TagTest, TagTestError> {
        let error = |expected| TagTestError { text: excerpt(test), expected };
        let malformed = || error("a tag, then =, !=, ~, <, <=, > or >=, as in 'WhiteElo>=2000'");
        let (name, rest) =
            test.split_at(test.find(['=', '!', '~', '<', '>']).ok_or_else(malformed)?);
        let signed = |&(sign, relation)| Some((relation, rest.strip_prefix::<&str>(sign)?.trim()));
        let (relation, text) = SIGNS.iter().find_map(signed).ok_or_else(malformed)?;
        let name = name.trim();
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || "_+#:-".contains(letter);
        // `=>` and `~=` are slips, and would match nothing.
        if name.is_empty() || !name.chars().all(is_name) || text.starts_with(['=', '<', '>', '~']) {
            return Err(malformed());
        }
        let text = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
        let (number, date) = (number(text), date(text));
        if matches!(relation, Relation::Order { .. }) && number.is_none() && date.is_none() {
            return Err(error("a number, or a date such as 2020.06.30, after the sign"));
        }
        Ok(TagTest { name: name.to_owned(), relation, text: text.to_owned(), number, date })
    }
}

impl TagTest {
    /// Whether a game with these tags passes.
    pub fn passes(&self, tags: &Tags) -> bool {
        let Some(value) = tags.get_in_any_case(&self.name).map(str::trim) else {
            return self.relation == Relation::Unequal;
        };
        let is_equal = || value == self.text || self.order_as_date(value) == Some(Ordering::Equal);
        match self.relation {
            Relation::Equal => is_equal(),
            Relation::Unequal => !is_equal(),
            Relation::Contains => value.contains(&self.text),
            Relation::Order { side, or_equal } => self
                .order_as_date(value)
                .or_else(|| number(value)?.partial_cmp(&self.number?))
                .is_some_and(|order| order == side || or_equal && order.is_eq()),
        }
    }

    /// Whether a game may pass whose moves are not yet read. The result after them can still fill
    /// in its tag.
    #[doc(hidden)]
    pub fn may_pass(&self, tags: &Tags) -> bool {
        self.passes(tags) || self.name.eq_ignore_ascii_case("Result") && tags.result_text() == "*"
    }

    /// `None` if either is no date, or if a part that would decide is unknown.
    fn order_as_date(&self, value: &str) -> Option<Ordering> {
        let wanted = self.date.as_ref()?;
        let mut fields = value.split(DATE_MARKS);
        if fields.clone().count() != 3 || fields.clone().next()?.len() != 4 {
            return None;
        }
        for part in wanted {
            let order = fields.next()?.parse::<u16>().ok()?.cmp(part);
            if order.is_ne() {
                return Some(order);
            }
        }
        Some(Ordering::Equal)
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn date(text: &str) -> Option<Vec<u16>> {
    let fields = text.split(DATE_MARKS);
    let parts: Vec<u16> = fields.clone().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let is_date = matches!(parts[..], [_] | [_, 1..=12] | [_, 1..=12, 1..=31]);
    (is_date && fields.clone().next()?.len() == 4).then_some(parts)
}
