//! Strips of tabs.

use egui::{Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::theme::{self, text};
use super::window;

/// A tab that the screen's owner adds to the sidebar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SideTab {
    /// One short word. It also identifies the tab.
    pub name: &'static str,
    /// A count of things that need attention; zero shows nothing.
    pub badge: usize,
}

const HEIGHT: f32 = 38.0;
const STACKED_HEIGHT: f32 = 29.0;
/// The least room between two names.
const APART: f32 = 11.0;

/// Gives the tab that was clicked. Tabs that would crowd one row take two.
pub(crate) fn strip(ui: &mut Ui, tabs: &[SideTab], open: &str) -> Option<&'static str> {
    let fits = |size: &f32| {
        let names = tabs.iter().map(|tab| tab.name).collect::<String>();
        let font = theme::strong_font(*size);
        let galley = ui.painter().layout_no_wrap(names, font, egui::Color32::PLACEHOLDER);
        galley.size().x + APART * tabs.len() as f32 <= ui.available_width()
    };
    if let Some(size) = [text::LIST, text::CAPTION].into_iter().find(fits) {
        return row(ui, tabs, open, size, HEIGHT);
    }
    let (upper, lower) = tabs.split_at(tabs.len() / 2);
    let clicked = row(ui, upper, open, text::LIST, STACKED_HEIGHT);
    ui.add_space(-ui.spacing().item_spacing.y);
    row(ui, lower, open, text::LIST, STACKED_HEIGHT).or(clicked)
}

/// For the foot of a phone's screen: one row, in which every tab is wide enough to tap.
pub(crate) fn dock(ui: &mut Ui, tabs: &[SideTab], open: Option<&str>) -> Option<&'static str> {
    let size = match ui.available_width() / tabs.len() as f32 {
        ..50.0 => text::CAPTION - 1.0,
        ..60.0 => text::CAPTION,
        _ => text::LIST,
    };
    row(ui, tabs, open.unwrap_or_default(), size, theme::size::TOUCH)
}

/// Shares the width among the tabs.
fn row(ui: &mut Ui, tabs: &[SideTab], open: &str, size: f32, height: f32) -> Option<&'static str> {
    let palette = theme::palette(ui);
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter();
    if !window::compact(ui) {
        painter.hline(strip.x_range(), strip.bottom() - 0.5, (1.0, palette.line));
    }
    let font = theme::strong_font(size);
    let name = |tab: &SideTab| {
        painter.layout_no_wrap(tab.name.to_owned(), font.clone(), egui::Color32::PLACEHOLDER)
    };
    let spare = strip.width() - tabs.iter().map(|tab| name(tab).size().x).sum::<f32>();
    let (mut left, mut clicked) = (strip.left(), None);
    for tab in tabs {
        let (galley, current) = (name(tab), tab.name == open);
        let share = if window::compact(ui) {
            strip.width() / tabs.len() as f32
        } else {
            galley.size().x + spare / tabs.len() as f32
        };
        let right = left + share;
        let rect = Rect::from_x_y_ranges(left..=right, strip.y_range());
        left = right;
        let response = ui.interact(rect, ui.scope_id().with(tab.name), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, current, tab.name));
        let awake = current || response.hovered() || response.has_focus();
        let words = Rect::from_center_size(rect.center(), galley.size());
        painter.galley(
            words.min,
            galley,
            if awake { palette.text_strong } else { palette.text_weak },
        );
        if current {
            let under = (strip.bottom() - 1.0).min(words.bottom() + 10.0);
            painter.hline(words.x_range().expand(4.0), under, (2.0, palette.accent));
        }
        if tab.badge > 0 {
            let at = pos2((words.right() + 5.0).min(strip.right() - 8.0), words.top() - 1.0);
            let count = if tab.badge > 9 { "9+".to_owned() } else { tab.badge.to_string() };
            painter.circle_filled(at, 7.5, palette.accent);
            let (middle, font) = (egui::Align2::CENTER_CENTER, theme::strong_font(10.0));
            painter.text(at, middle, count, font, palette.on_accent);
        }
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            clicked = Some(tab.name);
        }
    }
    clicked
}
