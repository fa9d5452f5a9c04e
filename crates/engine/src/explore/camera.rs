//! Which part of a picture is shown, and where.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

/// Rightwards and downwards.
pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn around(centre: Point, radius: f32) -> Self {
        Self { corner: centre.map(|at| at - radius), size: [2.0 * radius; 2] }
    }

    pub fn between(a: Point, b: Point) -> Self {
        Self { corner: from_fn(|i| a[i].min(b[i])), size: from_fn(|i| (a[i] - b[i]).abs()) }
    }

    pub fn end(&self) -> Point {
        from_fn(|i| self.corner[i] + self.size[i])
    }

    pub fn holds(&self, point: Point) -> bool {
        (0..2).all(|i| self.corner[i] <= point[i] && point[i] <= self.end()[i])
    }

    pub fn meets(&self, other: &Self) -> bool {
        (0..2).all(|i| self.corner[i] < other.end()[i] && other.corner[i] < self.end()[i])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// Of the surface, in pixels.
    pub size: Point,
    /// Where the whole picture lies before any zoom.
    pub frame: Area,
    /// The picture's size, in its own units.
    pub extent: Point,
    /// Whether each axis is scaled on its own, so that the picture always fills the frame.
    fills: bool,
    zoom: f32,
    centre: Point,
}

impl Camera {
    /// Shows the whole picture. The margins are left, top, right and bottom.
    pub(super) fn new(size: Point, margins: [f32; 4], extent: Point, fills: bool) -> Self {
        let inner = from_fn(|i| (size[i] - margins[i] - margins[i + 2]).max(1.0));
        let frame = Area { corner: [margins[0], margins[1]], size: inner };
        let extent = extent.map(|side| side.max(1.0));
        Self { size, frame, extent, fills, zoom: 1.0, centre: extent.map(|side| side / 2.0) }
    }

    /// Pixels a unit.
    pub fn scale(&self) -> Point {
        self.fitted().map(|fitted| (fitted * self.zoom).min(self.closest().max(fitted)))
    }

    pub fn to_screen(&self, point: Point) -> Point {
        let (scale, middle) = (self.scale(), self.middle());
        from_fn(|i| middle[i] + (point[i] - self.centre[i]) * scale[i])
    }

    pub fn to_picture(&self, pixel: Point) -> Point {
        let (scale, middle) = (self.scale(), self.middle());
        from_fn(|i| self.centre[i] + (pixel[i] - middle[i]) / scale[i])
    }

    pub fn middle(&self) -> Point {
        from_fn(|i| self.frame.corner[i] + self.frame.size[i] / 2.0)
    }

    pub fn pan(&mut self, pixels: Point) {
        let scale = self.scale();
        self.centre = from_fn(|i| {
            let half = self.extent[i] / 2.0;
            let kept = if self.fills { self.frame.size[i] / scale[i] / 2.0 } else { 0.0 };
            let free = (half - kept).max(0.0);
            (self.centre[i] - pixels[i] / scale[i]).clamp(half - free, half + free)
        });
    }

    /// What lies under `pixel` stays there.
    pub fn zoom(&mut self, factor: f32, pixel: Point) {
        let (held, fitted) = (self.to_picture(pixel), self.fitted());
        let most = (self.closest() / fitted[0].min(fitted[1])).max(1.0);
        self.zoom = (self.zoom * factor).clamp(if self.fills { 1.0 } else { 0.5 }, most);
        let now = self.to_screen(held);
        self.pan(from_fn(|i| pixel[i] - now[i]));
    }

    /// Moves a point to the middle, from near enough to read its name.
    pub fn visit(&mut self, point: Point) {
        let (readable, scale) = (if self.fills { 16.0 } else { 1.0 }, self.scale());
        self.zoom((readable / scale[0].min(scale[1])).max(1.0), self.middle());
        self.centre = point;
        self.pan([0.0; 2]);
    }

    fn fitted(&self) -> Point {
        let each: Point = from_fn(|i| self.frame.size[i] / self.extent[i]);
        if self.fills { each } else { [each[0].min(each[1]).min(1.5); 2] }
    }

    fn closest(&self) -> f32 {
        if self.fills { 28.0 } else { 6.0 }
    }
}
