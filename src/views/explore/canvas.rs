//! A 2D canvas as a surface. A call that the browser refuses paints nothing, and is let pass.

use commensal_engine::explore::{Area, Colour, Label, Point, Stroke, Surface};
use js_sys::{Array, JSON};
use leptos::prelude::document;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub struct Canvas {
    element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    dark: bool,
    /// The last one set, because setting it is slow.
    stroke: Option<Stroke>,
    /// Holds cells at a pixel each, on their way to being stretched.
    scratch: Option<Box<Self>>,
}

impl Canvas {
    pub fn on(element: HtmlCanvasElement) -> Option<Self> {
        // This keeps the pixels off the GPU, so that `flush` is cheap.
        let options = JSON::parse(r#"{"willReadFrequently":true}"#).ok()?;
        let context = element.get_context_with_context_options("2d", &options).ok()??;
        Some(Self {
            element,
            context: context.unchecked_into(),
            dark: false,
            stroke: None,
            scratch: None,
        })
    }

    pub fn unseen() -> Option<Self> {
        Self::on(document().create_element("canvas").ok()?.unchecked_into())
    }

    /// Starts again from the ground. `density` is device pixels a pixel.
    pub fn clear(&mut self, size: Point, density: f64, dark: bool) {
        let [width, height] = size.map(|side| (f64::from(side) * density).round().max(1.0) as u32);
        self.resize(width, height);
        (self.dark, self.stroke) = (dark, None);
        self.context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0).ok();
        self.context.set_image_smoothing_enabled(false);
        self.rectangle(
            Area { corner: [0.0; 2], size: size.map(|side| side + 1.0) },
            Colour::GROUND,
            1.0,
        );
    }

    /// Browsers put painting off, which hides its cost until a pixel is read.
    pub fn flush(&self) {
        self.context.get_image_data(0.0, 0.0, 1.0, 1.0).ok();
    }

    pub fn copy(&self, other: &Self, to: Area) {
        let ([x, y], [width, height]) = (to.corner.map(f64::from), to.size.map(f64::from));
        self.context.set_global_alpha(1.0);
        (self.context)
            .draw_image_with_html_canvas_element_and_dw_and_dh(&other.element, x, y, width, height)
            .ok();
    }

    fn resize(&self, width: u32, height: u32) {
        if (self.element.width(), self.element.height()) != (width, height) {
            self.element.set_width(width);
            self.element.set_height(height);
        }
    }

    fn fill(&self, colour: Colour, opacity: f32) {
        self.context.set_fill_style_str(&colour.css(self.dark));
        self.context.set_global_alpha(opacity.into());
    }
}

impl Surface for Canvas {
    fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        let context = &self.context;
        if self.stroke.replace(stroke) != Some(stroke) {
            let dashes: &[u8] = if stroke.dashed { &[5, 4] } else { &[] };
            context
                .set_line_dash(&dashes.iter().copied().map(JsValue::from).collect::<Array>())
                .ok();
            context.set_stroke_style_str(&stroke.colour.css(self.dark));
            context.set_line_width(stroke.width.into());
        }
        context.set_global_alpha(stroke.opacity.into());
        context.begin_path();
        context.move_to(from[0].into(), from[1].into());
        context.line_to(to[0].into(), to[1].into());
        context.stroke();
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour, opacity: f32) {
        self.fill(colour, opacity);
        self.context.begin_path();
        self.context.arc(x.into(), y.into(), radius.into(), 0.0, std::f64::consts::TAU).ok();
        self.context.fill();
    }

    fn rectangle(&mut self, Area { corner: [x, y], size }: Area, colour: Colour, opacity: f32) {
        self.fill(colour, opacity);
        self.context.fill_rect(x.into(), y.into(), size[0].into(), size[1].into());
    }

    fn cells(&mut self, area: Area, columns: usize, cells: &[Colour]) {
        let pixel = |cell: &Colour| (cell.value(self.dark) << 8 | 0xff).to_be_bytes();
        let pixels: Vec<_> = cells.iter().map(pixel).collect();
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), columns as u32);
        let Ok(image) = image else { return };
        let Some(scratch) = self.scratch.take().or_else(|| Self::unseen().map(Box::new)) else {
            return;
        };
        scratch.resize(image.width(), image.height());
        scratch.context.put_image_data(&image, 0.0, 0.0).ok();
        self.copy(&scratch, area);
        self.scratch = Some(scratch);
    }

    fn text(&mut self, [x, y]: Point, label: &Label, ends_there: bool) {
        let style = if label.italic { "italic" } else { "normal" };
        let weight = if label.bold { 600 } else { 400 };
        self.context
            .set_font(&format!("{style} {weight} 12px Inter, Helvetica, Arial, sans-serif"));
        self.context.set_text_align(if ends_there { "right" } else { "left" });
        self.fill(Colour::INK, 1.0);
        let (x, baseline) = (x.into(), (y + 4.2).into());
        self.context.fill_text_with_max_width(&label.text, x, baseline, label.width.into()).ok();
    }

    fn upright_text(&mut self, [x, y]: Point, label: &Label) {
        self.context.save();
        self.context.transform(0.0, -1.0, 1.0, 0.0, x.into(), y.into()).ok();
        self.text([0.0; 2], label, false);
        self.context.restore();
    }
}
