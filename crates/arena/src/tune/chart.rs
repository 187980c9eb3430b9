//! The values' course as a table and as a plot.

use halfmove_chess::printable;

use super::Course;

const COLUMNS: usize = 3;
/// The width and height of one value's panel, and of the plot inside it.
const PANEL: [f64; 2] = [320.0, 190.0];
const PLOT: [f64; 2] = [240.0, 125.0];

/// Six figures or so, with no zeros at the end.
fn figure(value: f64) -> String {
    let decimals = (5.0 - value.abs().log10().floor()).clamp(0.0, 20.0) as usize;
    format!("{value:.decimals$}").parse().map_or(value, |rounded: f64| rounded + 0.0).to_string()
}

pub(super) fn csv(course: &Course) -> String {
    let cell = |name: &str| {
        // A spreadsheet would take these for the start of a formula.
        let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!(",\"{guard}{}\"", printable(name).replace('"', "\"\""))
    };
    let mut text = "games".to_owned();
    text.extend(course.axes.iter().map(|axis| cell(&axis.name)));
    for (games, values) in course.rows() {
        text += &format!("\n{games}");
        text.extend(values.iter().map(|&value| format!(",{}", figure(value))));
    }
    text + "\n"
}

pub(super) fn svg(course: &Course) -> String {
    let count = course.axes.len();
    let (width, height) =
        (PANEL[0] * count.min(COLUMNS) as f64, PANEL[1] * count.div_ceil(COLUMNS) as f64);
    let panels: String = (0..count).map(|index| panel(course, index)).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='11' fill='#444'>\n\
         <title>The course of a tuning</title>\n<rect width='100%' height='100%' fill='white'/>\n\
         {panels}</svg>\n"
    )
}

/// The scale shows at least a step to either side of the start, so that noise looks like noise.
fn panel(course: &Course, index: usize) -> String {
    let (axis, [width, height], games) = (&course.axes[index], PLOT, 2 * course.pairs);
    let points = || course.rows().map(|(games, values)| (games, values[index]));
    let low = points().fold(axis.start - axis.step, |low, it| low.min(it.1)).max(axis.min);
    let high = points().fold(axis.start + axis.step, |high, it| high.max(it.1)).min(axis.max);
    let (low, high) = if axis.is_whole { (low.floor(), high.ceil()) } else { (low, high) };
    let y = |value: f64| height * (high - value) / (high - low).max(f64::MIN_POSITIVE);
    let point =
        |(at, value)| format!("{:.1},{:.1} ", width * f64::from(at) / f64::from(games), y(value));
    let line: String = points().map(point).collect();

    let name = printable(&axis.name).replace(['\u{fffe}', '\u{ffff}'], " ");
    let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let now = course.values().nth(index).map_or(axis.start, |(_, _, now)| now);
    let [first, now, low, high] = [axis.start, now, low, high].map(figure);
    let left = PANEL[0] * (index % COLUMNS) as f64 + 65.0;
    let (top, start, below) =
        (PANEL[1] * (index / COLUMNS) as f64 + 35.0, y(axis.start), height + 15.0);
    format!(
        "<g transform='translate({left} {top})'>\n\
         <text y='-10' font-size='13' fill='black'>{name}: {first} to {now}</text>\n\
         <rect width='{width}' height='{height}' fill='none' stroke='#bbb'/>\n\
         <path d='M0 {start:.1}h{width}' stroke='#bbb' stroke-dasharray='4'/>\n\
         <polyline points='{line}' fill='none' stroke='#1f5fbf' stroke-width='1.5'/>\n\
         <text y='{below}'>0</text><g text-anchor='end'><text x='-5' y='8'>{high}</text>\
         <text x='-5' y='{height}'>{low}</text><text x='{width}' y='{below}'>{games} games</text></g>\n\
         </g>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::super::parameter::Axis;
    use super::*;

    #[test]
    fn a_name_stays_text() {
        let name = "=a\",<b>&".to_owned();
        let axis =
            Axis { name, start: 0.25, min: 0.0, max: 1.0, step: 0.1, rate: 0.1, is_whole: false };
        let course = Course::new(vec![axis], 5, 0);
        assert_eq!(csv(&course), "games,\"'=a\"\",<b>&\"\n0,0.25\n");
        assert!(svg(&course).contains(">=a\",&lt;b&gt;&amp;: 0.25 to 0.25<"));
    }
}
