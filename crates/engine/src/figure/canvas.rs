//! SVG shapes and text. Everything is styled by attributes, so a page's policy cannot block it.

use super::Figure;
use super::pen::{INK, Pen};

pub const WIDTH: f64 = 560.0;
/// Of a line of text.
pub const LEADING: f64 = 18.0;
/// Fonts differ between readers, so layout allows for a wide average letter.
const LETTER: f64 = 6.8;

/// From the top left corner.
pub type Point = (f64, f64);

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    /// A grid line or an axis.
    pub fn rule(&mut self, from: Point, to: Point, opacity: f64) {
        let points = coordinates(&[from, to]);
        self.add(format!(
            r#"<polyline points="{points}" stroke="{INK}" stroke-opacity="{opacity}"/>"#
        ));
    }

    pub fn line(&mut self, points: &[Point], Pen { colour, dashes }: Pen) {
        let points = coordinates(points);
        self.add(format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-linejoin="round" stroke-dasharray="{dashes}"/>"#
        ));
    }

    pub fn dot(&mut self, (x, y): Point, colour: &str) {
        self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): (f64, f64), colour: &str) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        ));
    }

    /// `at` is halfway up the letters.
    pub fn text(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.styled_text(at, anchor, text, "");
    }

    pub fn name(&mut self, at: Point, anchor: Anchor, text: &str, is_italic: bool) {
        self.styled_text(at, anchor, text, if is_italic { r#" font-style="italic""# } else { "" });
    }

    /// For text on a filled shape, where the page's ink might not show.
    pub fn coloured_text(&mut self, at: Point, text: &str, colour: &str) {
        self.styled_text(at, Anchor::Middle, text, &format!(r#" fill="{colour}""#));
    }

    /// Reads upwards, along the left edge.
    pub fn side_title(&mut self, middle: f64, text: &str) {
        self.styled_text((-middle, 10.0), Anchor::Middle, text, r#" transform="rotate(-90)""#);
    }

    /// Lays the keys out in as many columns as fit below `top`, and returns the bottom.
    pub fn legend(&mut self, top: f64, keys: &[(&str, Pen)], key: Key) -> f64 {
        const MARGIN: f64 = 12.0;
        const SAMPLE: f64 = 30.0;
        let room = WIDTH - 2.0 * MARGIN;
        let width = (SAMPLE + widest(keys.iter().map(|key| key.0)) + 12.0).min(room);
        let columns = ((room / width) as usize).min(keys.len()).max(1);
        let left = (WIDTH - columns as f64 * width) / 2.0;
        for (place, &(label, pen)) in keys.iter().enumerate() {
            let x = left + (place % columns) as f64 * width;
            let y = top + ((place / columns) as f64 + 0.5) * LEADING;
            match key {
                Key::Line => self.line(&[(x, y), (x + 24.0, y)], pen),
                Key::Block => self.rectangle((x + 12.0, y - 6.0), (12.0, 12.0), pen.colour),
            }
            self.text((x + SAMPLE, y), Anchor::Start, &fitted(label, width - SAMPLE));
        }
        top + keys.len().div_ceil(columns) as f64 * LEADING
    }

    pub fn finish(self, bottom: f64, title: String, caption: String) -> Figure {
        let (height, name, body) = (bottom + 6.0, escaped(&title), self.0);
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0}" role="img" font-family="Inter, Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">
<title>{name}</title>
<desc>{}</desc>
{body}</svg>
"#,
            escaped(&caption)
        );
        Figure { title, caption, svg }
    }

    fn styled_text(&mut self, (x, y): Point, anchor: Anchor, text: &str, attributes: &str) {
        // Some drawing programs ignore `dominant-baseline`.
        let (baseline, text) = (y + 4.2, escaped(text));
        self.add(format!(
            r#"<text x="{x:.1}" y="{baseline:.1}" text-anchor="{anchor}"{attributes}>{text}</text>"#
        ));
    }

    pub fn add(&mut self, element: String) {
        self.0 += &element;
        self.0.push('\n');
    }
}

/// How a legend shows a pen.
#[derive(Clone, Copy)]
pub enum Key {
    Line,
    Block,
}

pub fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * LETTER
}

/// Shortens in the middle, because labels differ most at their ends.
pub fn fitted(text: &str, width: f64) -> String {
    let (letters, room) = (text.chars().count(), (width / LETTER).round().max(3.0) as usize);
    if letters <= room {
        return text.into();
    }
    let (head, tail) = (text.chars().take((room - 1) / 2), text.chars().skip(letters - room / 2));
    head.chain(['…']).chain(tail).collect()
}

fn coordinates(points: &[Point]) -> String {
    let mut points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    points.dedup();
    points.join(" ")
}

pub fn escaped(text: &str) -> String {
    // XML has no way to write these, even as references.
    let unwritable =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(unwritable, " ")).into_owned()
}
