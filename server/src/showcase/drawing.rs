//! A step as a picture, for where there is no client to draw one.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use brink_maps::{Map, Place, Point, PowerId, ProvinceId, Ring, Shapes, UnitKind};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Frame, Mark, Tone};
use resvg::{tiny_skia, usvg};

use super::{Row, as_text};

const SEA: &str = "#10202f";
const LAND: &str = "#3e4548";
const WASTE: &str = "#2b120c";
const INK: &str = "#0b1016";
const PALE: &str = "#e8edf2";
const FIRE: &str = "#ff7a45";
/// In pixels, for a board and for one that goes round the world.
const WIDTHS: [f32; 2] = [1200.0, 2400.0];

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(include_bytes!("../../../client/fonts/Inter-SemiBold.otf").to_vec());
    Arc::new(fonts)
});

pub(super) fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The map or, in a game with none, the standings.
pub(super) fn png(
    frame: &Frame,
    board: Option<&BoardView>,
    wasteland: &[ProvinceId],
    rows: &[Row],
) -> Option<Vec<u8>> {
    let chart = board.and_then(|board| {
        Some(Chart {
            board,
            wasteland,
            map: brink_maps::by_id(&board.map)?,
            shapes: brink_maps::shapes(&board.map)?,
            svg: String::new(),
        })
    });
    let wide = WIDTHS[usize::from(chart.as_ref().is_some_and(|it| it.shapes.wraps))];
    let ([width, height], body) =
        chart.map_or_else(|| bars(rows), |it| (it.shapes.size, it.draw(frame)));
    let size = width / 40.0;
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='Inter' stroke-linejoin='round'>\
         <rect width='100%' height='100%' fill='{SEA}'/>{body}\
         <text x='{size}' y='{}' font-size='{size}' fill='{PALE}' stroke='{INK}' stroke-width='6' paint-order='stroke'>{}</text></svg>",
        size * 1.6,
        as_text(frame.heading()),
    );
    let tree =
        usvg::Tree::from_str(&svg, &usvg::Options { fontdb: FONTS.clone(), ..Default::default() })
            .ok()?;
    let scale = wide / width;
    let mut pixels = tiny_skia::Pixmap::new(wide as u32, (height * scale) as u32)?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().ok()
}

fn bars(rows: &[Row]) -> ([f32; 2], String) {
    let most = rows.iter().map(|row| row.score).max().unwrap_or(0).max(1);
    let bar = |(y, row): (u32, &Row)| {
        let (width, name, fill, score) =
            (760 * row.score / most, as_text(row.name), colour(row.colour), row.score);
        format!(
            "<g transform='translate(30 {y})' font-size='30' fill='{PALE}'><text y='32'>{name}</text>\
             <rect x='270' width='{width}' height='44' rx='6' fill='{fill}'/><text x='{}' y='32'>{score}</text></g>",
            width + 286
        )
    };
    ([1200.0, 120.0 + 66.0 * rows.len() as f32], (100..).step_by(66).zip(rows).map(bar).collect())
}

struct Chart<'a> {
    board: &'a BoardView,
    wasteland: &'a [ProvinceId],
    map: &'static Map,
    shapes: &'static Shapes,
    svg: String,
}

impl Chart<'_> {
    fn draw(mut self, frame: &Frame) -> String {
        self.ground();
        for line in &frame.report.lines {
            let ink = if line.tone == Tone::Failure { "#ff6b6b".into() } else { PALE.to_owned() };
            line.marks.iter().for_each(|mark| self.mark(mark, &ink));
        }
        for piece in &self.board.units {
            self.unit(self.spot(piece.unit.place), piece.unit.kind, piece.owner, INK);
        }
        for it in &self.board.dislodged {
            let at = self.shapes.provinces[&it.unit.province()].dislodged;
            self.unit(at, it.unit.kind, Some(it.owner), FIRE);
        }
        self.svg
    }

    fn colour(&self, power: Option<PowerId>) -> String {
        power.and_then(|it| self.map.power(it)?.rgb()).map_or("#8b939c".into(), colour)
    }

    fn spot(&self, place: impl Into<Place>) -> Point {
        let place = place.into();
        let shape = &self.shapes.provinces[&place.province];
        place.coast.and_then(|coast| shape.coasts.get(&coast).copied()).unwrap_or(shape.unit)
    }

    fn fill(&mut self, rings: &[Ring], fill: &str, opacity: f32) {
        for ring in rings {
            self.svg.push_str("<polygon points='");
            self.svg.extend(ring.iter().map(|[x, y]| format!("{x},{y} ")));
            write!(self.svg, "' fill='{fill}' fill-opacity='{opacity}' stroke='{INK}'/>").ok();
        }
    }

    fn ground(&mut self) {
        let (map, shapes, board) = (self.map, self.shapes, self.board);
        let is_water = |id: ProvinceId| {
            map[id].is_water()
                || shapes.provinces[&id].lake
                || !shapes.provinces[&id].islets.is_empty()
        };
        for (_, shape) in shapes.provinces.iter().filter(|it| is_water(*it.0)) {
            self.fill(&shape.rings, "#152a3d", 1.0);
        }
        self.fill(&shapes.scenery, "#272d31", 1.0);
        for (&id, shape) in &shapes.provinces {
            let land = if is_water(id) { &shape.islets } else { &shape.rings };
            self.fill(land, LAND, 1.0);
            if let Some(&owner) = board.owners.get(&id) {
                self.fill(land, &self.colour(Some(owner)), 0.42);
            }
            if self.wasteland.contains(&id) {
                self.fill(if land.is_empty() { &shape.rings } else { land }, WASTE, 1.0);
            }
        }
        self.fill(&shapes.lakes, "#152a3d", 1.0);
        for (id, shape) in &shapes.provinces {
            let [x, y] = shape.label;
            write!(self.svg, "<text x='{x}' y='{}' font-size='13' text-anchor='middle' fill='{PALE}' fill-opacity='.75'>{}</text>", y + 4.5, id.to_string().to_uppercase()).ok();
            if let Some([x, y]) = shape.centre.filter(|_| !self.wasteland.contains(id)) {
                write!(
                    self.svg,
                    "<circle cx='{x}' cy='{y}' r='4.5' fill='{PALE}' stroke='{INK}'/>"
                )
                .ok();
            }
        }
    }

    fn unit(&mut self, [x, y]: Point, kind: UnitKind, owner: Option<PowerId>, rim: &str) {
        let (fill, letter) = (self.colour(owner), kind.letter());
        let scale = if self.shapes.wraps { 1.0 } else { 1.35 };
        let is_dark = |[red, green, _]: [u8; 3]| u16::from(red) + 2 * u16::from(green) < 330;
        let ink = if owner.and_then(|it| self.map.power(it)?.rgb()).is_some_and(is_dark) {
            PALE
        } else {
            INK
        };
        let corner = if kind == UnitKind::Army { 4 } else { 13 };
        write!(
            self.svg,
            "<g transform='translate({x} {y}) scale({scale})'><rect x='-13' y='-13' width='26' height='26' rx='{corner}' fill='{fill}' stroke='{rim}' stroke-width='2.5'/>\
             <text y='6' font-size='16' text-anchor='middle' fill='{ink}'>{letter}</text></g>"
        ).ok();
    }

    fn mark(&mut self, mark: &Mark, ink: &str) {
        match *mark {
            Mark::Move { from, to, .. } | Mark::Retreat { from, to } => {
                self.arrow(self.spot(from), self.spot(to), ink, "none")
            }
            Mark::Support { by, to, .. } => self.arrow(self.spot(by), self.spot(to), ink, "2 6"),
            Mark::Flight { from, to } => self.arrow(self.spot(from), self.spot(to), FIRE, "10 6"),
            Mark::Blast { at } => {
                let [x, y] = self.spot(at);
                write!(self.svg, "<circle cx='{x}' cy='{y}' r='34' fill='{FIRE}' fill-opacity='.5' stroke='{FIRE}' stroke-width='3'/>").ok();
            }
            _ => {}
        }
    }

    /// It goes the short way round the world, and stops short of the unit.
    fn arrow(&mut self, [x, y]: Point, to: Point, ink: &str, dashes: &str) {
        let girth = self.shapes.size[0];
        let laps = if self.shapes.wraps { ((to[0] - x) / girth).round() } else { 0.0 };
        let (across, down) = (to[0] - x - laps * girth, to[1] - y);
        let (length, angle) = (across.hypot(down) - 18.0, down.atan2(across).to_degrees());
        write!(
            self.svg,
            "<g transform='translate({x} {y}) rotate({angle})'><path d='M0 0H{}' stroke='{ink}' stroke-width='3' stroke-dasharray='{dashes}'/>\
             <path d='M{length} 0l-12 -6v12z' fill='{ink}'/></g>",
            length - 10.0
        ).ok();
    }
}

#[cfg(test)]
mod tests {
    use brink_rules::foreign::Layout;

    use super::*;

    #[test]
    fn wasteland_is_dark_and_has_no_centre() {
        let board = Layout::default().frame().unwrap().view.open::<BoardView>().unwrap();
        let (map, shapes) = (brink_maps::europe(), brink_maps::shapes(&board.map).unwrap());
        let drawn = |wasteland: &[ProvinceId]| {
            let mut chart = Chart { board: &board, wasteland, map, shapes, svg: String::new() };
            chart.ground();
            (chart.svg.contains(WASTE), chart.svg.matches("<circle").count())
        };
        assert_eq!([drawn(&[]), drawn(&["mun".parse().unwrap()])], [(false, 34), (true, 33)]);
    }
}
