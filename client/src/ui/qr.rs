//! A link that a phone's camera can read.

use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcode::{Color, EcLevel, QrCode};

/// The blank border that the standard asks for, in modules.
const QUIET: usize = 4;

/// At most `side` points wide. Black on white in either theme, since not every reader copes with
/// the reverse.
pub(crate) fn show(ui: &mut Ui, text: &str, side: f32) {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return };
    let (across, scale) = ((code.width() + 2 * QUIET) as f32, ui.pixels_per_point());
    let module = (side * scale / across).floor().max(1.0) / scale;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * across), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code of the link"));
    let corner = (rect.min * scale).round() / scale;
    // A mesh has no soft edges, which would show as lines between the modules.
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, Color32::WHITE);
    let modules = code.to_colors().into_iter().enumerate();
    for (index, _) in modules.filter(|(_, colour)| *colour == Color::Dark) {
        let [x, y] = [index % code.width(), index / code.width()].map(|it| (it + QUIET) as f32);
        let square = Rect::from_min_size(corner + vec2(x, y) * module, Vec2::splat(module));
        mesh.add_colored_rect(square, Color32::BLACK);
    }
    ui.painter().add(mesh);
}
