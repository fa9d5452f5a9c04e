//! A figure that the engine drew, and its files.

use commensal_engine::figure::Figure;
use commensal_engine::{Error, Result};
use futures::future::{FutureExt, LocalBoxFuture, ready};
use gloo_file::{Blob, ObjectUrl};
use js_sys::Promise;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::Menu;
use crate::state::Downloads;

/// Pixels for each unit of the drawing: over 300 dpi across a printed page.
const SCALE: f64 = 4.0;
/// What every browser's canvas can hold.
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16e3;

/// Draws a figure when it is asked for.
type Draw = Callback<(), LocalBoxFuture<'static, Result<Figure>>>;

#[component]
pub fn FigureCard(
    /// Of its file, without an extension.
    #[prop(into)]
    name: String,
    figure: Figure,
) -> impl IntoView {
    let Figure { title, caption, svg } = figure.clone();
    let figure = Callback::new(move |()| ready(Ok(figure.clone())).boxed_local());
    view! {
        <figure class="card" aria-label=title.clone()>
            <div class="heading">
                <h2>{title.clone()}</h2>
                <FigureDownload name figure />
            </div>
            // The engine escapes all text in it.
            <div class="drawing" inner_html=svg></div>
            <figcaption class="quiet">{caption}</figcaption>
        </figure>
    }
}

#[component]
pub fn FigureDownload(
    /// Without an extension.
    #[prop(into)]
    name: String,
    figure: Draw,
    /// Further choices.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let downloads = expect_context::<Downloads>();
    let choice = |extension: &'static str| {
        let file = format!("{name}.{extension}");
        let start = move |_| {
            let drawn = figure.run(());
            downloads.start(file.clone(), async move |_| {
                let svg = drawn.await?.svg;
                let refused = |_| Error::Failed("this browser cannot draw it; choose SVG".into());
                if extension == "svg" {
                    Ok(Blob::new(&*svg))
                } else {
                    png(&svg).await.map_err(refused)
                }
            });
        };
        view! { <button on:click=start>{extension.to_uppercase()}</button> }
    };
    let choices = ["svg", "png"].map(choice);
    view! { <Menu label="Download">{choices} {children.map(|more| more())}</Menu> }
}

/// On white, whatever the page's theme.
async fn png(svg: &str) -> std::result::Result<Blob, JsValue> {
    let (width, height) = size(svg).ok_or(JsValue::NULL)?;
    let scale =
        SCALE.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let (width, height) = ((width * scale).round(), (height * scale).round());
    let url = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    pen.set_fill_style_str("#fff");
    pen.fill_rect(0.0, 0.0, width, height);
    pen.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    Ok(JsFuture::from(encoded).await?.dyn_into::<web_sys::Blob>()?.into())
}

fn size(svg: &str) -> Option<(f64, f64)> {
    let view_box = svg.split_once("viewBox=\"")?.1.split_once('"')?.0;
    let mut numbers = view_box.split(' ').skip(2).map(js_sys::parse_float);
    numbers.next().zip(numbers.next())
}
