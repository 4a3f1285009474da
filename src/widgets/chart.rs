//! Charts on screen, with their numbers and their downloads.

use super::pointer::Pointer;
use super::table::{DataTable, ExportMenu};
use super::{Card, MenuItem};
use crate::browser::echarts::Format;
use crate::browser::observe::{use_band_in_view, use_in_view, use_printing, while_awake};
use crate::browser::{echarts, files, pace};
use crate::state::{use_notices, use_style};
use leptos::html::Div;
use leptos::prelude::*;
use present::figure::{Drag, Gesture, Lit, Sheet};
use present::{Figure, Style, Table};

/// Of a taller figure, only the part near the screen is drawn.
const TALLEST_WHOLE: u32 = 1500;
/// Four pixels to a CSS pixel is 384 dpi.
const PIXEL_RATIO: f64 = 4.0;

/// Ties a figure to the rest of the page.
#[derive(Clone, Copy)]
pub struct Wiring {
    /// The chart sets it to its own width, for the figure to be laid out by.
    pub width: RwSignal<f64>,
    /// A download is at least this wide, for figures that shorten their text on a narrow screen.
    pub print_width: i32,
    pub lit: Signal<Option<Lit>>,
    pub on_gesture: Callback<Gesture>,
}

impl Default for Wiring {
    fn default() -> Self {
        Self { width: RwSignal::new(0.0), print_width: 0, lit: Signal::stored(None), on_gesture: Callback::new(drop) }
    }
}

impl Wiring {
    pub fn sheet(self, style: Style) -> Sheet {
        Sheet::new(style, self.width.get())
    }
}

/// A chart that is drawn only while it is in view.
#[component]
pub fn Chart(
    #[prop(into)] title: Signal<String>,
    #[prop(into)] figure: Callback<(Style,), Figure>,
    wiring: Wiring,
) -> impl IntoView {
    let (element, style) = (NodeRef::<Div>::new(), use_style());
    let (in_view, is_printing) = (use_in_view(element), use_printing());
    let wanted = Memo::new(move |_| (in_view.get() || is_printing.get()) && wiring.width.get() > 0.0);
    // Charts that come into view together wake in turn.
    let awake = Memo::new(move |was: Option<&bool>| {
        wanted.get() && (was == Some(&true) || is_printing.get() || pace::claim(pace::CELLS_IN_A_FRAME))
    });
    let drawn = while_awake(awake.into(), move || (figure.run((style.get(),)), style.get()));
    let shape =
        Memo::new(move |_| drawn.read().as_ref().map_or((320, None), |(figure, _)| (figure.height, figure.drag)));
    let is_tall = Memo::new(move |_| shape.get().0 > TALLEST_WHOLE);
    let band = Memo::new(move |_| is_tall.get().then(|| untrack(|| use_band_in_view(element))));
    let part = Memo::new(move |_| {
        let band = band.get().filter(|_| !is_printing.get()).map(|band| band.get());
        let of = |(figure, _): &(Figure, Style)| band.map_or_else(|| figure.whole(), |band| figure.part(band));
        drawn.read().as_ref().map(of).unwrap_or_default()
    });
    let lit = while_awake(awake.into(), move || {
        wiring.lit.get().filter(|lit| drawn.read().as_ref().is_some_and(|(figure, _)| figure.has_any(lit)))
    });
    let resized = move |width| {
        wiring.width.try_maybe_update(|known| (std::mem::replace(known, width) != width, ()));
    };
    let canvas = Memo::new_owning(move |_| (element.get().map(|element| echarts::Canvas::on(&element, resized)), true));
    Effect::new(move |_| canvas.get().map(|canvas| on_cleanup(move || canvas.dispose())));
    let painted = Trigger::new();
    Effect::new(move || {
        if let Some((canvas, (figure, style))) = canvas.get().zip(drawn.read().as_ref()) {
            canvas.draw(figure, &part.read(), *style, is_printing.get_untracked());
            painted.notify();
        }
    });
    Effect::new(move || {
        painted.track();
        if let Some((canvas, (figure, _))) = canvas.get().zip(drawn.read_untracked().as_ref()) {
            canvas.light(figure, &part.read_untracked(), lit.read().as_ref().and_then(Option::as_ref));
        }
    });
    let pointer = Pointer::new(element, canvas, drawn, part, wiring.on_gesture);
    view! {
        <div class="chart-frame">
            <div
                class="chart"
                class:brushes=move || shape.get().1 == Some(Drag::Brush)
                class:slides=move || matches!(shape.get().1, Some(Drag::Threshold(_)))
                role="img"
                aria-label=title
                aria-busy=move || (wanted.get() && !awake.get()).to_string()
                node_ref=element
                style:height=move || format!("{}px", shape.get().0)
                on:pointerdown=move |event| pointer.pressed(&event)
                on:pointermove=move |event| pointer.moved(&event)
                on:pointerup=move |event| pointer.released(&event)
                on:pointerleave=move |_| pointer.left()
            ></div>
            {pointer.overlay()}
        </div>
    }
}

/// A section whose result is a chart. `table` holds the same numbers, and is built only when it is asked for.
#[component]
pub fn ChartCard(
    #[prop(into)] title: Signal<String>,
    help: &'static str,
    #[prop(into, optional)] reading: MaybeProp<String>,
    #[prop(into)] figure: Callback<(Style,), Figure>,
    #[prop(into)] table: Signal<Table>,
    wiring: Wiring,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (frame, style, notices) = (NodeRef::<Div>::new(), use_style(), use_notices());
    let as_table = RwSignal::new(false);
    let download = move |format: Format, extension: &str| {
        let style = style.get_untracked().printed();
        let width = frame.get_untracked().map_or(0, |frame| frame.client_width()).max(wiring.print_width);
        let on_screen = std::mem::replace(&mut *wiring.width.write_untracked(), width.into());
        let (figure, name) = untrack(|| (figure.run((style,)).printed(), files::file_name(&title.get(), extension)));
        *wiring.width.write_untracked() = on_screen;
        leptos::task::spawn_local(async move {
            match echarts::picture(&figure, style, width, format).await {
                Some(picture) => files::download(&name, &picture),
                None => notices.fail("The picture could not be drawn. Download the numbers instead."),
            }
        });
    };
    let exports = move || {
        view! {
            <ExportMenu title table>
                <MenuItem on_press=move || as_table.update(|as_table| *as_table = !*as_table)>
                    {move || if as_table.get() { "Show as a chart" } else { "Show as a table" }}
                </MenuItem>
                <MenuItem on_press=move || download(Format::Svg, "svg")>"Download SVG"</MenuItem>
                <MenuItem on_press=move || download(Format::Png(PIXEL_RATIO), "png")>"Download PNG"</MenuItem>
            </ExportMenu>
        }
    };
    view! {
        <Card title help reading actions=exports>
            {children.map(|children| children())}
            <div node_ref=frame>
                <Show when=move || as_table.get() fallback=move || view! { <Chart title figure wiring /> }>
                    <DataTable title table />
                </Show>
            </div>
        </Card>
    }
}
