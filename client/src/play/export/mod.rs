//! Any position as a picture. The game's panel paints it as on the screen, with no window, and
//! the shapes are written out as SVG.

mod film;
mod vector;

use brink_protocol::{Frame, TableInfo};
use egui::{Align2, Context, FontId, Painter, Pos2, RawInput, Rect, Ui, UiBuilder, Vec2, vec2};
use resvg::{tiny_skia, usvg};

pub(crate) use self::film::Film;
use super::history::report;
use super::pass::{OpenGame, ShowError};
use crate::board;
use crate::model::{PlayModel, Situation, Standings};
use crate::ui::theme::{self, Palette, text};

const HEADER: f32 = 76.0;
/// The size of a board that is no map.
const TABLETOP: Vec2 = vec2(1100.0, 760.0);
/// A panel's layout may take a few passes to settle.
const PASSES: usize = 3;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    #[error(transparent)]
    Show(#[from] ShowError),
    #[error("The picture could not be drawn: {0}")]
    Render(String),
}

/// A frame as an SVG document: the position, and the marks of what led to it.
pub fn svg(table: &TableInfo, frame: &Frame) -> Result<String, ExportError> {
    let model = PlayModel::watching(table, frame);
    let OpenGame { mut panel, reading, .. } = OpenGame::new(&model)?;
    let now = reading.situation(&model, &theme::DARK);
    let mut scene = panel.scene(&now);
    scene.iter_mut().for_each(|scene| scene.marks.extend(report::marks(frame)));
    let size = scene.as_ref().and_then(board::picture_size).unwrap_or(TABLETOP) + Vec2::Y * HEADER;
    let page = Rect::from_min_size(Pos2::ZERO, size);
    let area = page.with_min_y(HEADER);

    let ctx = Context::default();
    theme::install(&ctx);
    let mut shapes = Vec::new();
    for _ in 0..if scene.is_some() { 1 } else { PASSES } {
        let input = RawInput { screen_rect: Some(page), ..RawInput::default() };
        let mut output = ctx.run_ui(input, |ui| {
            ui.painter().rect_filled(page, 0.0, now.palette.backdrop);
            header(ui, page.with_max_y(HEADER), &now, &panel.standings(&now));
            if let Some(scene) = &scene {
                board::paint_picture(&ui.painter_at(area), scene);
            } else {
                let builder = UiBuilder::new().max_rect(area);
                ui.scope_builder(builder, |ui| panel.board(ui, &now, &mut Vec::new()));
            }
        });
        output.textures_delta.clear();
        shapes = std::mem::take(&mut output.shapes);
    }
    Ok(vector::document(size, &shapes))
}

/// The same picture as a PNG file.
pub fn png(table: &TableInfo, frame: &Frame) -> Result<Vec<u8>, ExportError> {
    pixels(table, frame, f32::INFINITY)?.encode_png().map_err(|it| failed(&it))
}

fn failed(error: &dyn std::error::Error) -> ExportError {
    ExportError::Render(error.to_string())
}

/// It is made smaller, if need be, to have at most this `area`.
fn pixels(table: &TableInfo, frame: &Frame, area: f32) -> Result<tiny_skia::Pixmap, ExportError> {
    let mut options = usvg::Options::default();
    for (_, face) in theme::FACES {
        options.fontdb_mut().load_font_data(face.to_vec());
    }
    for fallback in egui::FontDefinitions::default().font_data.values() {
        options.fontdb_mut().load_font_data(AsRef::<[u8]>::as_ref(&*fallback.font).to_vec());
    }
    let tree = usvg::Tree::from_str(&svg(table, frame)?, &options).map_err(|it| failed(&it))?;
    let scale = (area / (tree.size().width() * tree.size().height())).sqrt().min(1.0);
    let size = tree.size().to_int_size().scale_by(scale);
    let pixels = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.ok_or_else(|| ExportError::Render("it has no size".to_owned()))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

fn header(ui: &Ui, bar: Rect, now: &Situation, standings: &Standings) {
    let (painter, palette, inside) = (ui.painter(), now.palette, bar.shrink2(vec2(24.0, 12.0)));
    painter.rect_filled(bar, 0.0, palette.panel);
    let (title, font) = (now.model.frame.heading(), theme::strong_font(text::TITLE));
    let title = painter.text(inside.left_top(), Align2::LEFT_TOP, title, font, palette.text_strong);
    let table = match (now.rules.info().name, now.model.table.name.as_str()) {
        (game, table) if game == table => table.to_owned(),
        (game, table) => format!("{game} · {table}"),
    };
    let (at, font) = (inside.left_bottom(), FontId::proportional(text::BODY));
    let table = painter.text(at, Align2::LEFT_BOTTOM, table, font, palette.text_weak);
    key(painter, inside.with_min_x(title.right().max(table.right())), palette, standings);
}

/// The key to the colours, leaders first, and a count of those that do not fit.
fn key(painter: &Painter, room: Rect, palette: &Palette, standings: &Standings) {
    const GAP: f32 = 38.0;
    let lay = |words| painter.layout_no_wrap(words, FontId::proportional(text::BODY), palette.text);
    let alive = standings.ranked(0).into_iter().filter(|row| !row.eliminated);
    let mut entries: Vec<_> = alive
        .map(|row| {
            let figure = row.figures.first().copied().flatten().map(|it| format!(" {it}"));
            (Some(row.colour), lay(format!("{}{}", row.name, figure.unwrap_or_default())))
        })
        .collect();
    let all = entries.len();
    for shown in (0..all).rev() {
        if entries.iter().map(|(_, words)| words.size().x + GAP).sum::<f32>() <= room.width() {
            break;
        }
        entries.truncate(shown);
        entries.push((None, lay(format!("and {} more", all - shown))));
    }
    let mut right = room.right_center();
    for (colour, words) in entries.into_iter().rev() {
        let place = Align2::RIGHT_CENTER.anchor_size(right, words.size());
        painter.galley(place.min, words, palette.text);
        if let Some(colour) = colour {
            painter.circle_filled(place.left_center() - vec2(11.0, 0.0), 6.0, colour);
        }
        right.x = place.left() - GAP;
    }
}
