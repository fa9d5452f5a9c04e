//! What a picture is painted with, and on.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{Area, Camera, Entry, Node, Point};
use crate::figure::fitted;

/// As 0xRRGGBB, on a light ground and on a dark one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(u32, u32);

impl Colour {
    pub const GROUND: Self = Self(0xffffff, 0x182024);
    pub const INK: Self = Self(0x17252b, 0xe3eaed);
    pub(super) const GREY: Self = Self(0x8e9ba1, 0x82929a);
    pub(super) const RAISED: Self = Self(0xd55e00, 0xf5a35c);
    pub(super) const LOWERED: Self = Self(0x0072b2, 0x72b8ec);
    pub(super) const PHYLA: [Self; super::COLOURED_PHYLA] = [
        Self(0x2a9d8f, 0x44bba9),
        Self(0xcc6677, 0xee8899),
        Self(0xddb63a, 0xddcc77),
        Self(0x5544aa, 0x9988ee),
        Self(0x77c0ea, 0x99ddff),
        Self(0x882255, 0xbb5599),
        Self(0x6b7a1e, 0x8a9a2e),
    ];

    /// From 0, which is near the ground, to 1.
    pub(super) fn ramp(share: f32) -> Self {
        const STOPS: [Colour; 4] = [
            Colour(0xf3f8f6, 0x141d2b),
            Colour(0xa5d8d0, 0x1f4a70),
            Colour(0x3592b8, 0x2f9aa8),
            Colour(0x14285f, 0xd5f5e6),
        ];
        let step = ((share * 3.0) as usize).min(2);
        let along = share * 3.0 - step as f32;
        let mix = |from: u32, to: u32| {
            let (from, to) = (from.to_be_bytes().map(f32::from), to.to_be_bytes().map(f32::from));
            u32::from_be_bytes(from_fn(|i| (from[i] + along * (to[i] - from[i])) as u8))
        };
        Self(mix(STOPS[step].0, STOPS[step + 1].0), mix(STOPS[step].1, STOPS[step + 1].1))
    }

    pub fn value(self, dark: bool) -> u32 {
        if dark { self.1 } else { self.0 }
    }

    pub fn css(self, dark: bool) -> String {
        format!("#{:06x}", self.value(dark))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Disc,
    Square,
    Line,
    Dashes,
}

/// One entry of a legend.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    pub shape: Shape,
    pub colour: Colour,
    pub words: String,
}

impl Key {
    pub(super) fn new(shape: Shape, colour: Colour, words: &str) -> Self {
        Self { shape, colour, words: words.into() }
    }
}

/// The words that go with a picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct About {
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub legend: Vec<Key>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub opacity: f32,
    pub width: f32,
    pub dashed: bool,
}

impl Stroke {
    pub fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, opacity: 1.0, width, dashed: false }
    }
}

pub struct Label {
    pub text: String,
    /// Allows for wide letters. A surface must keep the text within it.
    pub width: f32,
    pub italic: bool,
    pub bold: bool,
}

impl Label {
    pub const HEIGHT: f32 = 15.0;

    /// Shortened to about `room` pixels.
    pub fn new(text: &str, room: f32) -> Self {
        let text = fitted(text, room.into());
        let width = |letter| match letter {
            'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | '\'' => 4.2,
            'm' | 'w' | 'A'..='Z' => 9.6,
            '\u{2000}'.. => 12.0,
            _ => 7.0,
        };
        Self { width: text.chars().map(width).sum(), text, italic: false, bold: false }
    }

    pub(super) fn of(entry: &Entry, room: f32, bold: bool) -> Self {
        let plain = Self::new(&entry.name, room);
        let width = plain.width * if bold { 1.06 } else { 1.0 };
        Self { width, italic: entry.italic, bold, ..plain }
    }
}

/// Lengths are in pixels.
pub trait Surface {
    fn line(&mut self, from: Point, to: Point, stroke: Stroke);
    fn disc(&mut self, centre: Point, radius: f32, colour: Colour, opacity: f32);
    fn rectangle(&mut self, area: Area, colour: Colour, opacity: f32);
    /// Fills the area with equal cells, given row by row.
    fn cells(&mut self, area: Area, columns: usize, cells: &[Colour]);
    /// `at` is halfway up the letters, at the text's start or else at its end.
    fn text(&mut self, at: Point, label: &Label, ends_there: bool);
    /// Reads upwards from `at`.
    fn upright_text(&mut self, at: Point, label: &Label);
}

/// A node, or the two nodes of a link or a cell.
pub type Choice = [Option<Node>; 2];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub camera: Camera,
    /// The microbe, then the disease.
    pub selected: Choice,
    pub hovered: Choice,
}

/// A picture has a body, which may be too slow to paint in one frame, and quick annotations.
pub trait Picture {
    fn about(&self) -> &About;
    /// Shows all of it on a surface of this size.
    fn camera(&self, size: Point) -> Camera;
    /// Paints one short slice of the body, counting from 0. Returns whether more follow.
    fn paint(&self, surface: &mut dyn Surface, view: &View, slice: usize) -> bool;
    fn annotate(&self, surface: &mut dyn Surface, view: &View);
    /// Whether the body depends on what is selected or hovered.
    fn highlights(&self) -> bool;
    /// What lies under a pixel, and some lines about it.
    fn pick(&self, camera: &Camera, pixel: Point) -> Option<(Choice, String)>;
    /// Where the first of these nodes that it holds is, in the picture's units.
    fn locate(&self, choice: Choice) -> Option<Point>;
}
