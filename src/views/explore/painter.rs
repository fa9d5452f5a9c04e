//! Keeps each frame short. A slow picture's last bitmap is moved while the camera moves, and the
//! picture is painted again, some slices a frame, once the camera rests.

use commensal_engine::explore::{Area, Picture, View};
use js_sys::Date;
use leptos::prelude::window;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use crate::components::is_dark;

/// In milliseconds: the time that a frame gives to slices, and the pause that counts as rest.
const BUDGET: f64 = 6.0;
const REST: f64 = 120.0;

/// A bitmap of the picture's body, and the view that it is of.
struct Layer(Canvas, Option<View>);

pub struct Painter {
    screen: Canvas,
    finished: Layer,
    draft: Layer,
    next_slice: usize,
    /// Whether the last body took one frame.
    is_quick: bool,
    shown: Option<View>,
    moved_at: f64,
}

impl Painter {
    pub fn new(element: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            screen: Canvas::on(element)?,
            finished: Layer(Canvas::unseen()?, None),
            draft: Layer(Canvas::unseen()?, None),
            next_slice: 0,
            is_quick: false,
            shown: None,
            moved_at: 0.0,
        })
    }

    /// For another picture or theme.
    pub fn forget(&mut self) {
        (self.finished.1, self.draft.1, self.shown) = (None, None, None);
    }

    /// Returns whether another frame is needed.
    pub fn frame(&mut self, picture: &dyn Picture, view: View) -> bool {
        let (start, camera, dark) = (Date::now(), view.camera, is_dark());
        let density = window().device_pixel_ratio().min(2.0);
        if self.shown.is_some_and(|shown| shown.camera != camera) {
            self.moved_at = start;
        }
        let body = if picture.highlights() { view } else { View { camera, ..View::default() } };
        let may_paint = self.is_quick || self.finished.1.is_none() || start - self.moved_at > REST;
        if self.finished.1 != Some(body) && may_paint {
            let is_new = self.draft.1.replace(body) != Some(body);
            if is_new {
                self.draft.0.clear(camera.size, density, dark);
                self.next_slice = 0;
            }
            let mut more = true;
            while more {
                more = picture.paint(&mut self.draft.0, &body, self.next_slice);
                self.next_slice += 1;
                self.draft.0.flush();
                if Date::now() - start > BUDGET {
                    break;
                }
            }
            self.is_quick = is_new && !more;
            if !more {
                std::mem::swap(&mut self.finished, &mut self.draft);
                (self.draft.1, self.shown) = (None, None);
            }
        }

        if self.shown.replace(view) != Some(view) || self.finished.1.is_none() {
            self.screen.clear(camera.size, density, dark);
            let layer = if self.finished.1.is_some() { &self.finished } else { &self.draft };
            let old = layer.1.map_or(camera, |old| old.camera);
            let [from, to] = [[0.0; 2], old.size].map(|at| camera.to_screen(old.to_picture(at)));
            self.screen.copy(&layer.0, Area::between(from, to));
            picture.annotate(&mut self.screen, &view);
        }
        self.finished.1 != Some(body)
    }
}
