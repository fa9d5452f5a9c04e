//! The graph or the heat map as it is on screen, with its legend.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Figure;
use super::canvas::{Canvas, LEADING, WIDTH, escaped};
use crate::Result;
use crate::explore::{
    About, Area, Colour, Key, Label, Picture, Point, Shape, Stroke, Surface, View,
};
use crate::run::{Context, Job};

#[derive(Serialize, Deserialize)]
pub struct Snapshot<P> {
    pub picture: Arc<P>,
    pub view: View,
}

impl<P: Picture + Serialize + DeserializeOwned + Send + Sync + 'static> Job for Snapshot<P> {
    type Output = Figure;

    async fn run(&self, _: &Context) -> Result<Figure> {
        Ok(draw(&*self.picture, &self.view))
    }
}

fn draw(picture: &dyn Picture, view: &View) -> Figure {
    let (mut svg, [width, height]) = (Svg(Canvas::default()), view.camera.size);
    let scale = WIDTH / f64::from(width);
    // The inner drawing clips what is out of view.
    svg.0.add(format!(r#"<g transform="scale({scale})"><svg width="{width}" height="{height}">"#));
    let mut slice = 0;
    while picture.paint(&mut svg, view, slice) {
        slice += 1;
    }
    picture.annotate(&mut svg, view);
    svg.0.add("</svg>".into());
    let About { title, caption, legend } = picture.about().clone();
    let bottom = svg.legend(&legend, width, height);
    svg.0.add("</g>".into());
    svg.0.finish(f64::from(bottom) * scale, title, caption)
}

struct Svg(Canvas);

impl Svg {
    /// Returns its bottom.
    fn legend(&mut self, keys: &[Key], width: f32, top: f32) -> f32 {
        let [mut x, mut y] = [12.0, top + LEADING as f32];
        for &Key { shape, colour, ref words } in keys {
            let label = Label::new(words, width);
            if x + label.width + 26.0 > width {
                [x, y] = [12.0, y + LEADING as f32];
            }
            let stroke = Stroke { dashed: shape == Shape::Dashes, ..Stroke::solid(colour, 2.0) };
            match shape {
                Shape::Disc => self.disc([x + 14.0, y], 5.5, colour, 1.0),
                Shape::Square => self.rectangle(Area::around([x + 14.0, y], 5.5), colour, 1.0),
                Shape::Line | Shape::Dashes => self.line([x, y], [x + 20.0, y], stroke),
            }
            self.text([x + 26.0, y], &label, false);
            x += label.width + 40.0;
        }
        y + LEADING as f32
    }

    fn write(&mut self, transform: &str, label: &Label, anchor: &str) {
        let style = if label.italic { "italic" } else { "normal" };
        let (weight, text) = (if label.bold { 600 } else { 400 }, escaped(&label.text));
        self.0.add(format!(
            r#"<text transform="{transform}" y="4.2" text-anchor="{anchor}" font-style="{style}" font-weight="{weight}">{text}</text>"#
        ));
    }
}

impl Surface for Svg {
    fn line(&mut self, [x1, y1]: Point, [x2, y2]: Point, stroke: Stroke) {
        let Stroke { opacity, width, .. } = stroke;
        let colour = stroke.colour.css(false);
        let dashes = if stroke.dashed { r#" stroke-dasharray="5 4""# } else { "" };
        self.0.add(format!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-opacity="{opacity:.2}" stroke-width="{width}"{dashes}/>"#
        ));
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour, opacity: f32) {
        let fill = colour.css(false);
        self.0.add(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" fill-opacity="{opacity}"/>"#
        ));
    }

    fn rectangle(&mut self, area: Area, colour: Colour, opacity: f32) {
        let (Area { corner: [x, y], size: [width, height] }, fill) = (area, colour.css(false));
        self.0.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}" fill-opacity="{opacity}"/>"#
        ));
    }

    /// One path a colour keeps the file small.
    fn cells(&mut self, Area { corner: [x, y], size }: Area, columns: usize, cells: &[Colour]) {
        let mut paths = IndexMap::<u32, (Colour, String)>::new();
        for (row, cells) in cells.chunks(columns).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let path = paths.entry(run[0].value(false)).or_insert((run[0], String::new()));
                path.1 += &format!("M{column} {row}h{0}v1h-{0}z", run.len());
                column += run.len();
            }
        }
        let (wide, high) =
            (size[0] / columns as f32, size[1] / (cells.len() / columns).max(1) as f32);
        self.0.add(format!(
            r#"<g transform="matrix({wide} 0 0 {high} {x} {y})" shape-rendering="crispEdges">"#
        ));
        for (colour, path) in paths.values() {
            self.0.add(format!(r#"<path fill="{}" d="{path}"/>"#, colour.css(false)));
        }
        self.0.add("</g>".into());
    }

    fn text(&mut self, [x, y]: Point, label: &Label, ends_there: bool) {
        let anchor = if ends_there { "end" } else { "start" };
        self.write(&format!("translate({x:.1} {y:.1})"), label, anchor);
    }

    fn upright_text(&mut self, [x, y]: Point, label: &Label) {
        self.write(&format!("translate({x:.1} {y:.1}) rotate(-90)"), label, "start");
    }
}
