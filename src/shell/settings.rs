//! The settings panel.

use crate::browser::page;
use crate::pages::SiteLinks;
use crate::state::use_preferences;
use crate::widgets::{Icon, Menu, Segmented, Shape};
use leptos::prelude::*;
use project::{ChartStyle, Palette, Settings, Theme};

#[component]
pub fn SettingsMenu() -> impl IntoView {
    let themes = vec![(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    let palettes =
        vec![(Palette::ColourBlindSafe, "Colour-blind-safe"), (Palette::Muted, "Muted"), (Palette::Vivid, "Vivid")];
    let styles = vec![(ChartStyle::Grid, "Grid"), (ChartStyle::Journal, "Journal"), (ChartStyle::Lecture, "Lecture")];
    view! {
        <Menu label="Settings" face=|| view! { <Icon shape=Shape::Settings /> }>
            <div class="settings">
                {setting("Theme", themes, |settings| &mut settings.theme)}
                {setting("Palette", palettes, |settings| &mut settings.palette)}
                {setting("Chart style", styles, |settings| &mut settings.chart_style)}
                {setting("Decimals", vec![(2, "2"), (3, "3"), (4, "4")], |settings| &mut settings.decimals)}
            </div>
            <SiteLinks on:click=close_menu />
        </Menu>
    }
}

/// Unlike a button, a link cannot name a popover to hide.
fn close_menu(event: leptos::ev::MouseEvent) {
    if let Some(menu) = page::around(&event, "[popover]") {
        menu.hide_popover().ok();
    }
}

fn setting<T>(label: &'static str, options: Vec<(T, &'static str)>, field: fn(&mut Settings) -> &mut T) -> impl IntoView
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let preferences = use_preferences();
    let value = move || *field(&mut preferences.settings());
    let on_change = move |choice| preferences.change(|settings| *field(settings) = choice);
    view! {
        <span>{label}</span>
        <Segmented label options value on_change />
    }
}
