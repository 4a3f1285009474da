//! Draws figures with ECharts, which `public/app/chart.js` loads on first use.

use js_sys::Float32Array;
use present::figure::{self, Lit, Part};
use present::{Figure, Style};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlElement};

#[wasm_bindgen(raw_module = "./app/chart.js")]
extern "C" {
    /// A chart that fills an element and follows its size.
    #[derive(Clone)]
    pub type Canvas;

    #[wasm_bindgen(constructor)]
    fn new(element: &HtmlElement, on_width: JsValue) -> Canvas;

    #[wasm_bindgen(method, js_name = draw)]
    fn draw_json(this: &Canvas, options: &str, theme: &str, marks: &str, top: f64, height: f64, at_once: bool);

    #[wasm_bindgen(method, js_name = light)]
    fn set_opacities(this: &Canvas, opacities: Float32Array);

    /// Which of the marks that are drawn is at a point.
    #[wasm_bindgen(method, js_name = markAt)]
    pub fn mark_at(this: &Canvas, x: f64, y: f64) -> Option<usize>;

    #[wasm_bindgen(method)]
    pub fn dispose(this: &Canvas);

    #[wasm_bindgen(catch, js_name = picture)]
    async fn picture_of(
        options: &str,
        theme: &str,
        marks: &str,
        width: i32,
        height: u32,
        pixel_ratio: Option<f64>,
    ) -> Result<JsValue, JsValue>;
}

impl Canvas {
    pub fn on(element: &HtmlElement, on_width: impl Fn(f64) + 'static) -> Self {
        Self::new(element, Closure::<dyn Fn(f64)>::new(on_width).into_js_value())
    }

    /// Unless it is wanted `at_once`, a first drawing is made in steps.
    pub fn draw(&self, figure: &Figure, part: &Part, style: Style, at_once: bool) {
        let (options, theme) = (figure.options.to_string(), figure::theme(style).to_string());
        self.draw_json(&options, &theme, &figure.mark_lines(part), part.top, part.height, at_once);
    }

    pub fn light(&self, figure: &Figure, part: &Part, lit: Option<&Lit>) {
        let all = figure.opacities(lit);
        self.set_opacities(part.places.iter().map(|&place| all[place]).collect::<Vec<_>>().as_slice().into());
    }
}

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    /// With so many pixels to a CSS pixel.
    Png(f64),
}

/// The figure as a file, drawn off screen.
pub async fn picture(figure: &Figure, style: Style, width: i32, format: Format) -> Option<Blob> {
    let (options, theme) = (figure.options.to_string(), figure::theme(style).to_string());
    let pixel_ratio = if let Format::Png(ratio) = format { Some(ratio) } else { None };
    let marks = figure.mark_lines(&figure.whole());
    picture_of(&options, &theme, &marks, width, figure.height, pixel_ratio).await.ok().map(JsCast::unchecked_into)
}
