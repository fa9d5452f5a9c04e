//! A picture that can be panned, zoomed, hovered and clicked, by pointer or by keyboard.

use std::sync::Arc;

use commensal_engine::explore::{Camera, Choice, Picture, Point, View};
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};
use leptos::html;
use leptos::prelude::*;

use super::painter::Painter;

/// A press that travels fewer pixels is a click.
const CLICK: f32 = 5.0;
const ZOOM_STEP: f32 = 1.5;
const PAN_STEP: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Stage {
    pub view: RwSignal<View>,
    picture: RwSignal<Option<Arc<dyn Picture + Send + Sync>>>,
    canvas: NodeRef<html::Canvas>,
    painter: StoredValue<Option<Painter>, LocalStorage>,
    /// A frame has been asked for.
    busy: RwSignal<bool>,
    tip: RwSignal<Option<(Point, String)>>,
    /// The pointers that are down, and how far they have travelled.
    pressed: StoredValue<(Vec<(i32, Point)>, f32)>,
}

impl Stage {
    pub fn new() -> Self {
        Self {
            view: RwSignal::default(),
            picture: RwSignal::new(None),
            canvas: NodeRef::new(),
            painter: StoredValue::new_local(None),
            busy: RwSignal::new(false),
            tip: RwSignal::new(None),
            pressed: StoredValue::default(),
        }
    }

    pub fn picture(self) -> Option<Arc<dyn Picture + Send + Sync>> {
        self.picture.get()
    }

    pub fn show(self, picture: Option<Arc<dyn Picture + Send + Sync>>) {
        self.picture.set(picture);
        self.hover(None);
    }

    /// Brings the first of these nodes to the middle.
    pub fn visit(self, choice: Choice) {
        if let Some(point) = self.picture.get_untracked().and_then(|p| p.locate(choice)) {
            self.steer(&|camera| camera.visit(point));
        }
    }

    fn steer(self, change: &dyn Fn(&mut Camera)) {
        self.tip.set(None);
        self.view.update(|view| change(&mut view.camera));
    }

    fn zoom(self, factor: f32) {
        self.steer(&|camera| camera.zoom(factor, camera.middle()));
    }

    fn whole(self) -> Option<Camera> {
        let canvas = self.canvas.get_untracked()?;
        let size = [canvas.client_width(), canvas.client_height()].map(|side| side as f32);
        Some(self.picture.get_untracked()?.camera(size))
    }

    fn fit(self) {
        if let Some(whole) = self.whole() {
            self.steer(&|camera| *camera = whole);
        }
    }

    /// The camera stays if the picture and the canvas are as large as they were.
    fn refresh(self) {
        let now = self.view.get_untracked().camera;
        if self.whole().is_some_and(|whole| (whole.frame, whole.extent) != (now.frame, now.extent))
        {
            self.fit();
        }
        let mut painter = self.painter.write_value();
        *painter = painter.take().or_else(|| Painter::new(self.canvas.get_untracked()?));
        painter.iter_mut().for_each(Painter::forget);
        self.view.notify();
    }

    fn frame(self) {
        // The view may have been closed since the frame was asked for.
        let Some(picture) = self.picture.try_get_untracked() else { return };
        let more = match (picture, &mut *self.painter.write_value()) {
            (Some(picture), Some(painter)) => painter.frame(&*picture, self.view.get_untracked()),
            _ => false,
        };
        if more { request_animation_frame(move || self.frame()) } else { self.busy.set(false) }
    }

    fn pick(self, pixel: Point) -> Option<(Choice, String)> {
        self.picture.get_untracked()?.pick(&self.view.get_untracked().camera, pixel)
    }

    fn hover(self, pixel: Option<Point>) {
        let (choice, words) = pixel.and_then(|pixel| self.pick(pixel)).unzip();
        self.tip.set(pixel.zip(words));
        self.view.update(|view| view.hovered = choice.unwrap_or_default());
    }

    fn press(self, event: &PointerEvent) {
        if let Some(canvas) = self.canvas.get_untracked().filter(|_| event.button() == 0) {
            canvas.set_pointer_capture(event.pointer_id()).ok();
            let (pointers, travelled) = &mut *self.pressed.write_value();
            *travelled = if pointers.is_empty() { 0.0 } else { CLICK };
            pointers.push((event.pointer_id(), pixel(event)));
        }
    }

    /// One pointer pans, and two pinch.
    fn drag(self, event: &PointerEvent) {
        let ((pointers, travelled), to) = (&mut *self.pressed.write_value(), pixel(event));
        let Some(own) = pointers.iter().position(|&(id, _)| id == event.pointer_id()) else {
            return self.hover(Some(to));
        };
        let from = std::mem::replace(&mut pointers[own].1, to);
        let gap = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
        *travelled += gap(from, to);
        match pointers.iter().find(|&&(id, _)| id != event.pointer_id()) {
            Some(&(_, other)) => {
                let factor = gap(to, other).max(1.0) / gap(from, other).max(1.0);
                self.steer(&|camera| camera.zoom(factor, other));
            }
            None => self.steer(&|camera| camera.pan([to[0] - from[0], to[1] - from[1]])),
        }
    }

    /// Returns whether it ends a click.
    fn release(self, event: &PointerEvent) -> bool {
        let (pointers, travelled) = &mut *self.pressed.write_value();
        let was_down = pointers.extract_if(.., |(id, _)| *id == event.pointer_id()).count() > 0;
        was_down && *travelled < CLICK
    }

    fn wheel(self, event: &WheelEvent) {
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        let factor = (-0.002 * unit * event.delta_y() as f32).exp();
        self.steer(&|camera| camera.zoom(factor, pixel(event)));
    }

    fn key(self, event: &KeyboardEvent) {
        let pan = |x, y| self.steer(&|camera| camera.pan([x, y]));
        match &*event.key() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => pan(PAN_STEP, 0.0),
            "ArrowRight" => pan(-PAN_STEP, 0.0),
            "ArrowUp" => pan(0.0, PAN_STEP),
            "ArrowDown" => pan(0.0, -PAN_STEP),
            "+" | "=" => self.zoom(ZOOM_STEP),
            "-" => self.zoom(ZOOM_STEP.recip()),
            "0" => self.fit(),
            _ => return,
        }
        event.prevent_default();
    }

    /// A click on nothing chooses nothing.
    pub fn render(self, choose: Callback<Choice>) -> AnyView {
        Effect::new(move || {
            self.picture.track();
            self.canvas.track();
            self.refresh();
        });
        Effect::new(move || {
            self.view.track();
            if !self.busy.get_untracked() {
                self.busy.set(true);
                request_animation_frame(move || self.frame());
            }
        });
        let resized = window_event_listener(leptos::ev::resize, move |_| self.refresh());
        on_cleanup(move || resized.remove());
        let click = move |event: PointerEvent| {
            if self.release(&event) {
                choose.run(self.pick(pixel(&event)).map(|(choice, _)| choice).unwrap_or_default());
            }
        };
        let tip = move || {
            let (([x, y], words), size) = (self.tip.get()?, self.view.get_untracked().camera.size);
            let away = |at, side| if at > 0.6 * side { "calc(-100% - 14px)" } else { "14px" };
            let shift = format!(
                "translate({x}px, {y}px) translate({}, {})",
                away(x, size[0]),
                away(y, size[1])
            );
            Some(view! { <div class="tip" style:transform=shift>{words}</div> })
        };
        let button = move |label: &'static str, sign: &'static str, factor: Option<f32>| {
            let act = move |_| factor.map_or_else(|| self.fit(), |factor| self.zoom(factor));
            view! { <button aria-label=label title=label on:click=act>{sign}</button> }
        };
        let label = move || {
            let title =
                self.picture().map(|picture| picture.about().title.clone()).unwrap_or_default();
            format!("{title}. Arrow keys pan, plus and minus zoom, and 0 fits.")
        };
        view! {
            <div class="stage" class:blank=move || self.picture.read().is_none()>
                // The style sheet makes a change of theme end in a transition.
                <canvas
                    node_ref=self.canvas
                    tabindex="0"
                    role="img"
                    aria-label=label
                    aria-busy=move || self.busy.get().to_string()
                    on:transitionend=move |_| self.refresh()
                    on:pointerdown=move |event| self.press(&event)
                    on:pointermove=move |event| self.drag(&event)
                    on:pointerup=click
                    on:pointercancel=move |event| _ = self.release(&event)
                    on:pointerleave=move |_| self.hover(None)
                    on:wheel=move |event| self.wheel(&event)
                    on:keydown=move |event| self.key(&event)
                ></canvas>
                {tip}
                <div class="zoom">
                    {button("Zoom in", "+", Some(ZOOM_STEP))}
                    {button("Zoom out", "−", Some(ZOOM_STEP.recip()))}
                    {button("Fit", "Fit", None)}
                </div>
            </div>
        }
        .into_any()
    }
}

fn pixel(event: &MouseEvent) -> Point {
    [event.offset_x() as f32, event.offset_y() as f32]
}
