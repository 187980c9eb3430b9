//! Which options are tuned, and within what.

use std::{fmt, io::Read, str::FromStr};

use halfmove_chess::text::{Utf8Reader, excerpt};
use halfmove_uci::{OptionKind, OptionSpec};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// Keeps whole numbers exact in a double.
const MAX_VALUE: f64 = 1e15;
/// The default step is the range over this.
const STEPS_IN_RANGE: f64 = 20.0;
/// Parts of the names of spin options that are settings, not weights of the search.
const SETTINGS: [&str; 12] = [
    "hash",
    "cache",
    "thread",
    "cores",
    "multipv",
    "overhead",
    "uci_",
    "syzygy",
    "skill",
    "nodestime",
    "book",
    "thinking",
];

/// An option to tune: `NAME`, to take its declared default and range, or `NAME=START,MIN,MAX`,
/// with the step at the end (OpenBench's C) as a fourth number if need be.
///
/// ```
/// use halfmove_arena::tune::Parameter;
///
/// assert!("Margin=100,0,400".parse::<Parameter>().is_ok());
/// assert_eq!(Parameter::read_list("Margin, int, 100, 0, 400, 20, 0.002".as_bytes())?.len(), 1);
/// # Ok::<(), halfmove_arena::tune::ParameterError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    name: String,
    /// The start, the least and the greatest value.
    span: Option<[f64; 3]>,
    step: Option<f64>,
    rate: Option<f64>,
    is_whole: bool,
}

/// Why options cannot be tuned as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParameterError(String);

/// A parameter that suits the engine.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub name: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    pub rate: f64,
    pub is_whole: bool,
}

fn numbers(texts: &[&str]) -> Option<Vec<f64>> {
    texts.iter().map(|it| it.trim().parse().ok().filter(|it: &f64| it.abs() <= MAX_VALUE)).collect()
}

impl FromStr for Parameter {
    type Err = ParameterError;

    fn from_str(text: &str) -> Result<Parameter, ParameterError> {
        let (name, rest) = text.split_once('=').unzip();
        let (span, step) = match rest.map(|it| numbers(&it.split(',').collect::<Vec<_>>())) {
            None => (None, None),
            Some(found) => match found.as_deref() {
                Some(&[start, min, max, ref step @ ..]) if step.len() <= 1 => {
                    (Some([start, min, max]), step.first().copied())
                }
                _ => {
                    return Err(ParameterError(
                        "expected NAME or NAME=START,MIN,MAX[,STEP]".into(),
                    ));
                }
            },
        };
        let name = name.unwrap_or(text).trim().to_owned();
        Ok(Parameter { name, span, step, rate: None, is_whole: false })
    }
}

impl Parameter {
    /// Reads OpenBench's SPSA input: lines of `name, int or float, start, min, max, C, R`.
    pub fn read_list(source: impl Read) -> Result<Vec<Parameter>, ParameterError> {
        let mut text = String::new();
        let read = Utf8Reader::new(source).take(MAX_FILE_BYTES + 1).read_to_string(&mut text);
        if read.map_err(|cause| ParameterError(cause.to_string()))? as u64 > MAX_FILE_BYTES {
            return Err(ParameterError(format!("it is over the limit of {MAX_FILE_BYTES} bytes")));
        }
        let lines = (1..).zip(text.lines().map(|line| line.trim().trim_end_matches([',', ';'])));
        let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let list = lines.map(|(number, line)| {
            Parameter::from_line(line).ok_or_else(|| {
                let expected = "name, int or float, start, min, max, C, R";
                ParameterError(format!(
                    "line {number}: expected {expected}; found {:?}",
                    excerpt(line)
                ))
            })
        });
        let list: Vec<_> = list.collect::<Result<_, _>>()?;
        if list.is_empty() {
            Err(ParameterError("it holds no parameters".into()))
        } else {
            Ok(list)
        }
    }

    fn from_line(line: &str) -> Option<Parameter> {
        // As a spreadsheet may have saved it.
        let separator = if line.contains(';') {
            ';'
        } else if line.contains(',') {
            ','
        } else {
            '\t'
        };
        let cells: Vec<_> =
            line.split(separator).map(|cell| cell.trim().trim_matches('"').trim()).collect();
        let [name, kind, rest @ ..] = &cells[..] else { return None };
        let [start, min, max, step, rate] = numbers(rest)?.try_into().ok()?;
        let is_whole = kind.eq_ignore_ascii_case("int");
        let (name, span) = ((*name).to_owned(), Some([start, min, max]));
        (is_whole || kind.eq_ignore_ascii_case("float")).then_some(Parameter {
            name,
            span,
            step: Some(step),
            rate: Some(rate),
            is_whole,
        })
    }

    fn axis(self, declared: &[OptionSpec], rate: f64) -> Result<Axis, String> {
        let OptionSpec { name, kind, .. } =
            OptionSpec::find(declared, &self.name).map_err(|it| it.to_string())?;
        let ([start, min, max], is_whole) = match (kind, self.span) {
            (&OptionKind::Spin { default, min, max }, span) => {
                let own = [default, min, max].map(|number| number as f64);
                let span = span.unwrap_or(own);
                if span[1] < own[1] || span[2] > own[2] {
                    return Err(format!("the engine takes {name} only from {min} to {max}"));
                }
                (span, true)
            }
            (OptionKind::String { .. }, Some(span)) => (span, self.is_whole),
            (OptionKind::String { .. }, None) => {
                return Err(format!("{name} declares no range: give {name}=START,MIN,MAX"));
            }
            _ => return Err(format!("{name} is not a number, so it cannot be tuned")),
        };
        if !(-MAX_VALUE <= min && min < max && max <= MAX_VALUE && (min..=max).contains(&start)) {
            return Err(format!(
                "{name} needs a START between a finite MIN and a greater MAX, not {start},{min},{max}"
            ));
        }
        if is_whole && (min.fract() != 0.0 || max.fract() != 0.0) {
            return Err(format!("{name} is a whole number, and so must its MIN and MAX be"));
        }
        let step = self.step.unwrap_or((max - min) / STEPS_IN_RANGE);
        // Whole values that are closer than one would often be the same.
        let (step, rate) = (if is_whole { step.max(0.5) } else { step }, self.rate.unwrap_or(rate));
        if !(step > 0.0 && rate > 0.0 && rate <= MAX_VALUE) {
            return Err(format!("{name} needs a step and a rate above 0"));
        }
        Ok(Axis { name: name.clone(), start, min, max, step, rate, is_whole })
    }
}

/// `fixed` are the options that the user has set.
pub(super) fn resolve(
    mut parameters: Vec<Parameter>,
    declared: &[OptionSpec],
    fixed: &[(String, Option<String>)],
    rate: f64,
) -> Result<Vec<Axis>, ParameterError> {
    let is_fixed = |name: &str| fixed.iter().any(|(it, _)| it.eq_ignore_ascii_case(name));
    if parameters.is_empty() {
        let weights = declared.iter().filter(|OptionSpec { name, kind, .. }| {
            matches!(kind, OptionKind::Spin { min, max, .. } if min < max)
                && !SETTINGS.iter().any(|part| name.to_lowercase().contains(part))
                && !is_fixed(name)
        });
        let (span, step, rate, is_whole) = Default::default();
        parameters.extend(weights.map(|it| Parameter {
            name: it.name.clone(),
            span,
            step,
            rate,
            is_whole,
        }));
    }
    let mut axes: Vec<Axis> = Vec::new();
    for parameter in parameters {
        let axis = parameter.axis(declared, rate).map_err(ParameterError)?;
        if is_fixed(&axis.name) || axes.iter().any(|other| other.name == axis.name) {
            return Err(ParameterError(format!("{} is given twice", axis.name)));
        }
        axes.push(axis);
    }
    if axes.is_empty() {
        let cause =
            "there is nothing to tune: the engine's only spin options are settings such as Hash";
        return Err(ParameterError(cause.into()));
    }
    Ok(axes)
}

/// As a line of OpenBench's.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Axis { name, start, min, max, step, rate, is_whole } = self;
        let kind = if *is_whole { "int" } else { "float" };
        write!(f, "{name}, {kind}, {start}, {min}, {max}, {step}, {rate}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_list_is_the_same_list() {
        let read = |text: &str| Parameter::read_list(text.as_bytes());
        let plain = "A b, int, 5, 0, 9, 1, 0.002";
        for saved in [
            plain.replace(',', ";"),
            plain.replace(", ", "\t"),
            format!("\u{feff}\"{}\",\r\n,,,,,,\r\n", plain.replace(',', "\",\"")),
        ] {
            assert_eq!(read(&saved), Ok(read(plain).unwrap()), "{saved}");
        }
        assert!(read("A b; int; 5; 0; 9; 1; 0,002").is_err());
    }
}
