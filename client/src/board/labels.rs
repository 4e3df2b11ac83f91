//! Province names: each in the longest form that fits, where it covers nothing.

use brink_maps::{Map, Power, Province, ProvinceId};
use egui::{Color32, FontId, Pos2, Rect, Shape, Vec2, vec2};

use super::camera::Camera;
use super::canvas::Canvas;
use crate::ui::theme;

pub(super) struct Label {
    pub middle: Pos2,
    /// Absent for a power's name.
    province: Option<&'static Province>,
    /// Each line, and its top left corner.
    lines: Vec<(String, Pos2)>,
    font: FontId,
    /// Where it needs a plate, because an arrow runs under it.
    crossed: Option<Rect>,
}

#[derive(Default)]
pub(super) struct Obstacles {
    /// Never covered.
    pub taken: Vec<Rect>,
    /// Covered only where there is no other place.
    pub trails: Vec<Rect>,
}

impl Label {
    pub fn shapes(&self, canvas: &Canvas) -> Vec<Shape> {
        let Self { province, lines, font, crossed, .. } = self;
        let mut shapes = Vec::new();
        let look = province.and_then(|province| canvas.scene.looks.get(&province.id));
        let faint = look.is_some_and(|look| look.fogged || look.wasteland || look.closed);
        let colours = canvas.colours;
        let ink = if province.is_some_and(Province::is_water) {
            colours.sea_label
        } else {
            colours.label
        };
        let ink = ink.gamma_multiply(if faint { 0.6 } else { 0.95 });
        let shadow = ink.intensity() > 0.7 && !faint;
        let plate = if colours.label.intensity() > 0.5 { colours.sea } else { colours.land };
        shapes.extend(crossed.map(|it| Shape::rect_filled(it, 4.0, plate.gamma_multiply(0.8))));
        for (line, corner) in lines {
            let painter = canvas.painter;
            let galley = painter.layout_no_wrap(line.clone(), font.clone(), ink);
            if shadow {
                let (below, dark) = (*corner + vec2(0.0, 1.0), Color32::from_black_alpha(130));
                shapes.push(Shape::galley_with_override_text_color(below, galley.clone(), dark));
            }
            shapes.push(Shape::galley(*corner, galley, ink));
        }
        shapes
    }
}

/// From this far out, provinces are too small to name, and the powers are named instead.
const OVERVIEW_ZOOM: f32 = 0.3;

/// Each power's name at the middle of what it still holds of its homeland, the largest first.
pub(super) fn overview(canvas: &Canvas) -> Vec<Label> {
    let Canvas { camera, geometry, .. } = canvas;
    let mut powers: Vec<&Power> = geometry.map.powers().iter().collect();
    powers.sort_by_key(|power| std::cmp::Reverse(power.home.len()));
    let mut taken: Vec<Rect> = Vec::new();
    let name = |power: &Power| {
        let capital = canvas.spot(power.capital)?;
        let mainland = |id: &&ProvinceId| {
            let held = canvas.scene.looks.get(id).is_some_and(|look| look.owner == Some(power.id));
            held && !geometry.map[**id].is_water()
        };
        let spots = power.home.iter().filter(mainland).filter_map(|&id| canvas.spot(id));
        let spots: Vec<Pos2> = spots.map(|spot| camera.beside(spot, capital)).collect();
        let sum = spots.iter().fold(Vec2::ZERO, |sum, &spot| sum + (spot - capital));
        let middle = capital + sum / spots.len().max(1) as f32;
        let middle =
            spots.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        let font = theme::strong_font(if power.home.len() > 9 { 13.0 } else { 10.0 });
        let size =
            canvas.painter.layout_no_wrap(power.name.clone(), font.clone(), Color32::WHITE).size();
        let places =
            [10.0, -10.0, 20.0].map(|down| Rect::from_center_size(*middle + vec2(0.0, down), size));
        let rect = places.into_iter().find(|rect| !taken.iter().any(|it| it.intersects(*rect)))?;
        taken.push(rect);
        let lines = vec![(power.name.clone(), rect.min)];
        Some(Label { middle: rect.center(), province: None, lines, font, crossed: None })
    };
    powers.into_iter().filter_map(name).collect()
}

pub(super) fn is_overview(camera: &Camera) -> bool {
    camera.girth().is_some() && camera.zoom < OVERVIEW_ZOOM
}

/// The provinces, in the order in which their names get the pick of the room.
pub(super) fn in_order(map: &'static Map) -> Vec<&'static Province> {
    let mut provinces: Vec<&'static Province> = map.provinces().iter().collect();
    provinces.sort_by_key(|province| (!province.centre, province.is_water()));
    provinces
}

pub(super) fn fit(
    canvas: &Canvas,
    province: &'static Province,
    obstacles: &mut Obstacles,
) -> Option<Label> {
    let Canvas { camera, geometry, .. } = canvas;
    let anchor = camera.project(geometry.shapes.provinces.get(&province.id)?.label.into());
    if !canvas.shows(anchor) {
        return None;
    }
    let room = geometry.label_room.get(&province.id)? * camera.zoom;
    let unit = camera.beside(canvas.spot(province.id)?, anchor);
    let nearby = |rects: &[Rect]| -> Vec<Rect> {
        rects.iter().copied().filter(|it| it.center().distance_sq(anchor) < 150.0 * 150.0).collect()
    };
    let (near, trails) = (nearby(&obstacles.taken), nearby(&obstacles.trails));
    let foot = camera.project(geometry.size().to_pos2()).y;
    let size = (13.5 * camera.zoom.powf(0.35)).clamp(9.5, 16.0).round();
    let font =
        if province.is_water() { theme::italic_font(size) } else { FontId::proportional(size) };

    for form in forms(province) {
        let width = |line: &String| {
            canvas.painter.layout_no_wrap(line.clone(), font.clone(), Color32::WHITE).size().x
        };
        let widths: Vec<f32> = form.iter().map(width).collect();
        let pitch = size * 1.12;
        let block = vec2(widths.iter().copied().fold(0.0, f32::max), pitch * form.len() as f32);
        if block.x > room * 1.2 + 8.0 {
            continue;
        }
        let clear = block / 2.0 + Vec2::splat(camera.unit_radius() + 1.5);
        // A label that only just overhangs the window is drawn back in.
        let inside = Rect::from_center_size(
            camera.window.center(),
            (camera.window.size() - block).max(Vec2::splat(8.0)),
        )
        .shrink(3.0)
        .clamp(anchor);
        let anchor = if inside.distance(anchor) < 16.0 { inside } else { anchor };
        let nudges = [0.0, 3.0, -3.0, 7.0, -7.0, 12.0].map(|down| anchor + vec2(0.0, down));
        let beside = [0.0, 0.6, 1.1].into_iter().flat_map(|more| {
            let Vec2 { x, y } = clear + Vec2::splat(camera.unit_radius() * more);
            [vec2(0.0, y), vec2(0.0, -y), vec2(x, 0.0), vec2(-x, 0.0)].map(|way| unit + way)
        });
        let corners = [(0.8, 1.0), (-0.8, 1.0), (0.8, -1.0), (-0.8, -1.0)];
        let corners = corners.map(|way| unit + clear * Vec2::from(way));
        let shifts = [6.0, -6.0, 12.0, -12.0].into_iter();
        let shifts = shifts.flat_map(|x| [0.0, -7.0, 7.0].map(|y| anchor + vec2(x, y)));
        let spots = nudges.into_iter().chain(beside).chain(corners).chain(shifts);
        let free = |spot: &Pos2| {
            let rect = Rect::from_center_size(*spot, block + Vec2::X * 2.0);
            rect.bottom() <= foot
                && !near.iter().any(|other| other.intersects(rect))
                && (spot.distance(anchor) < 8.0
                    || geometry.province_at(camera.unproject(*spot)) == Some(province.id))
        };
        let mut spots = spots.filter(free).peekable();
        let Some(&first) = spots.peek() else { continue };
        let unmarked = |spot: &Pos2| {
            !trails
                .iter()
                .any(|it| it.intersects(Rect::from_center_size(*spot, block - vec2(0.0, 3.0))))
        };
        let spot = spots.find(unmarked).unwrap_or(first);
        let rect = Rect::from_center_size(spot, block);
        obstacles.taken.push(rect);
        let lines = (0u8..).zip(form.into_iter().zip(widths)).map(|(row, (line, width))| {
            (line, Pos2::new(spot.x - width / 2.0, rect.top() + pitch * f32::from(row) - 1.0))
        });
        let crossed = (!unmarked(&spot)).then(|| rect.expand2(vec2(2.0, 0.0)));
        return Some(Label {
            middle: spot,
            province: Some(province),
            lines: lines.collect(),
            font,
            crossed,
        });
    }
    None
}

/// The name on one line, on two, and as its three letters. Long names prefer two lines.
fn forms(province: &Province) -> Vec<Vec<String>> {
    let name = &province.name;
    let mut forms = vec![vec![name.clone()]];
    let gaps = name.match_indices(' ').map(|(index, _)| index);
    if let Some(gap) = gaps.min_by_key(|gap| gap.abs_diff(name.len() / 2)) {
        let halves = vec![name[..gap].to_owned(), name[gap + 1..].to_owned()];
        forms.insert(usize::from(name.len() <= 14), halves);
    }
    let code = province.id.to_string();
    let code = if province.is_water() {
        code.to_uppercase()
    } else {
        code[..1].to_uppercase() + &code[1..]
    };
    forms.push(vec![code]);
    forms
}
