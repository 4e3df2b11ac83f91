//! egui's shapes as SVG.

use egui::epaint::{ClippedShape, ColorMode, PathShape, PathStroke, TextShape};
use egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2};

use crate::ui::theme;

pub(super) fn document(size: Vec2, shapes: &[ClippedShape]) -> String {
    let Vec2 { x: width, y: height } = size;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Inter, sans-serif\" \
         stroke-linejoin=\"round\">\n"
    );
    shapes.iter().for_each(|clipped| write(&mut svg, &clipped.shape));
    svg + "</svg>\n"
}

fn write(svg: &mut String, shape: &Shape) {
    let element = match shape {
        Shape::Vec(shapes) => return shapes.iter().for_each(|shape| write(svg, shape)),
        Shape::Circle(it) => ellipse(it.center, Vec2::splat(it.radius), it.fill, it.stroke),
        Shape::Ellipse(it) => ellipse(it.center, it.radius, it.fill, it.stroke),
        Shape::LineSegment { points, stroke } => path(&PathShape::line(points.to_vec(), *stroke)),
        Shape::Path(it) => path(it),
        Shape::QuadraticBezier(it) => path(&it.to_path_shape(Some(0.1))),
        Shape::CubicBezier(it) => it.to_path_shapes(Some(0.1), None).iter().map(path).collect(),
        Shape::Rect(it) => format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" rx=\"{}\"{}/>\n",
            it.rect.left(),
            it.rect.top(),
            it.rect.width().max(0.0),
            it.rect.height().max(0.0),
            it.corner_radius.nw,
            paint(it.fill, it.stroke),
        ),
        Shape::Text(it) => text(it),
        Shape::Mesh(it) => triangles(it),
        _ => return,
    };
    svg.push_str(&element);
}

fn colour(attribute: &str, colour: Color32) -> String {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let solid = format!(" {attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match alpha {
        0 => format!(" {attribute}=\"none\""),
        u8::MAX => solid,
        _ => format!("{solid} {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0),
    }
}

fn paint(fill: Color32, stroke: Stroke) -> String {
    let fill = colour("fill", fill);
    if stroke.is_empty() {
        return fill;
    }
    format!("{fill}{} stroke-width=\"{:.1}\"", colour("stroke", stroke.color), stroke.width)
}

fn ellipse(centre: Pos2, radius: Vec2, fill: Color32, stroke: Stroke) -> String {
    let (Pos2 { x, y }, Vec2 { x: rx, y: ry }, paint) = (centre, radius, paint(fill, stroke));
    format!("<ellipse cx=\"{x:.1}\" cy=\"{y:.1}\" rx=\"{rx:.1}\" ry=\"{ry:.1}\"{paint}/>\n")
}

fn path(shape: &PathShape) -> String {
    let stroke = match shape.stroke {
        PathStroke { width, color: ColorMode::Solid(colour), .. } => Stroke::new(width, colour),
        _ => Stroke::NONE,
    };
    let points = shape.points.iter().map(|Pos2 { x, y }| format!("{x:.1},{y:.1}"));
    let points = points.collect::<Vec<_>>().join(" ");
    let element = if shape.closed { "polygon" } else { "polyline" };
    format!("<{element} points=\"{points}\"{}/>\n", paint(shape.fill, stroke))
}

/// Each triangle in the colour of its first corner.
fn triangles(mesh: &Mesh) -> String {
    let triangle = |corners: [u32; 3]| {
        let corners = corners.map(|corner| mesh.vertices[corner as usize]);
        let points = corners.map(|corner| corner.pos).to_vec();
        path(&PathShape::convex_polygon(points, corners[0].color, Stroke::NONE))
    };
    mesh.triangles().map(triangle).collect()
}

/// A row at a time, in the format that the text starts with.
fn text(shape: &TextShape) -> String {
    let Some(format) = shape.galley.job.sections.first().map(|it| &it.format) else {
        return String::new();
    };
    let own = Some(format.color).filter(|&colour| colour != Color32::PLACEHOLDER);
    let fill = colour("fill", shape.override_text_color.or(own).unwrap_or(shape.fallback_color));
    let size = format.font_id.size;
    let face = match &format.font_id {
        font if *font == theme::strong_font(size) => " font-weight=\"600\"",
        font if *font == theme::italic_font(size) => " font-style=\"italic\"",
        _ => "",
    };
    let rows = shape.galley.rows.iter().filter_map(|row| {
        let Pos2 { x, y } = shape.pos + row.pos.to_vec2() + row.glyphs.first()?.pos.to_vec2();
        let words = escaped(&row.text());
        Some(format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\"{face}{fill}>{words}</text>\n"
        ))
    });
    rows.collect()
}

/// Text that stays text. XML has no spelling at all for most control characters.
fn escaped(words: &str) -> String {
    let allowed = |it: &char| !it.is_control() && !matches!(it, '\u{fffe}' | '\u{ffff}');
    let words: String = words.chars().filter(allowed).collect();
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
