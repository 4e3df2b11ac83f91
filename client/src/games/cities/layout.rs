//! Where each nation and each city goes.

use brink_protocol::SeatId;
use brink_protocol::games::cities::{CitiesView, CityId};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::ui::theme::size;

const HEADER: f32 = 26.0;
const TOOLBAR: f32 = 40.0;
/// A city's lot is at its best when it is this much taller than wide.
const LOT_SHAPE: f32 = 1.25;
const LEAST_LOT: Vec2 = vec2(48.0, 88.0);

pub(super) struct Layout {
    /// One a seat.
    bands: Vec<Rect>,
    cities: usize,
    /// How many cities stand side by side.
    abreast: usize,
    /// Between the rivals and the viewer's own nation.
    pub toolbar: Option<Rect>,
}

impl Layout {
    /// Rivals share a grid. The viewer's nation, while it stands, lies across the bottom.
    pub fn new(view: &CitiesView, area: Rect, with_toolbar: bool) -> Self {
        let cities = view.nations.first().map_or(1, |nation| nation.cities.len().max(1));
        let own = view.you.filter(|&you| view.standing(you).next().is_some());
        let rivals = SeatId::all(view.nations.len()).filter(|&seat| Some(seat) != own);
        let mut bands = vec![Rect::NOTHING; view.nations.len()];
        let (mut grid, mut toolbar) = (area, None);
        if let Some(own) = own {
            let share = if view.nations.len() > 2 { 0.25 } else { 0.42 };
            let band = area.with_min_y(area.bottom() - (area.height() * share).max(120.0));
            bands[own.index()] = band;
            toolbar =
                with_toolbar.then(|| band.with_min_y(band.top() - TOOLBAR).with_max_y(band.top()));
            grid.max.y = toolbar.map_or(band.top() - size::GAP, |toolbar| toolbar.top());
        }
        let count = rivals.clone().count().max(1);
        let cell = |columns: usize| {
            let cells = vec2(columns as f32, count.div_ceil(columns) as f32);
            (grid.size() + vec2(size::GAP, size::GAP)) / cells
        };
        let lot_size = |columns: usize| {
            let cell = cell(columns);
            (cell.x / cities as f32)
                .min((cell.y - HEADER - size::GAP) / LOT_SHAPE)
                .min(cell.x / 3.5)
        };
        let columns = (1..=count.min(4)).max_by(|&a, &b| lot_size(a).total_cmp(&lot_size(b)));
        let columns = columns.unwrap_or(1);
        for (index, seat) in rivals.enumerate() {
            let (row, column) = (index / columns, index % columns);
            let missing = columns.saturating_sub(count - row * columns);
            let steps = vec2(column as f32 + missing as f32 / 2.0, row as f32);
            let size = cell(columns) - vec2(size::GAP, size::GAP);
            bands[seat.index()] = Rect::from_min_size(grid.min + steps * cell(columns), size);
        }
        Self { bands, cities, abreast: cities, toolbar }
    }

    /// For a phone: each nation under the last, the viewer's first, with every city large enough to
    /// tap. It takes as much height as that needs, and a few nations grow into what is spare.
    pub fn stacked(view: &CitiesView, corner: Pos2, Vec2 { x: width, y: height }: Vec2) -> Self {
        let cities = view.nations.first().map_or(1, |nation| nation.cities.len().max(1));
        let fit = |width: f32| (((width - 2.0 * size::TIGHT) / LEAST_LOT.x) as usize).max(1);
        let spare = height / view.nations.len() as f32 - HEADER - size::GAP;
        let columns =
            if spare < LEAST_LOT.y && fit((width - size::GAP) / 2.0) >= cities { 2 } else { 1 };
        let width = (width + size::GAP) / columns as f32 - size::GAP;
        let rows = cities.div_ceil(fit(width));
        let extent =
            vec2(width, HEADER + spare.min(2.0 * LEAST_LOT.y).max(rows as f32 * LEAST_LOT.y));
        let mut seats: Vec<SeatId> = SeatId::all(view.nations.len()).collect();
        seats.sort_by_key(|&seat| (view.standing(seat).next().is_none(), Some(seat) != view.you));
        let mut bands = vec![Rect::NOTHING; seats.len()];
        for (index, seat) in seats.into_iter().enumerate() {
            let steps = vec2((index % columns) as f32, (index / columns) as f32);
            bands[seat.index()] =
                Rect::from_min_size(corner + steps * (extent + Vec2::splat(size::GAP)), extent);
        }
        Self { bands, cities, abreast: cities.div_ceil(rows), toolbar: None }
    }

    pub fn bottom(&self) -> f32 {
        self.bands.iter().map(Rect::bottom).fold(f32::MIN, f32::max)
    }

    /// The strips of a nation's band that its rows of cities take.
    pub fn rows(&self, nation: SeatId) -> impl Iterator<Item = Rect> + use<> {
        let (band, rows) = (self.band(nation), self.cities.div_ceil(self.abreast));
        let height = (band.height() - HEADER) / rows as f32;
        (0..rows).map(move |row| {
            let top = band.top() + HEADER + row as f32 * height;
            Rect::from_x_y_ranges(band.x_range(), top..=top + height)
        })
    }

    pub fn band(&self, nation: SeatId) -> Rect {
        self.bands.get(nation.index()).copied().unwrap_or(Rect::NOTHING)
    }

    pub fn header(&self, nation: SeatId) -> Rect {
        let band = self.band(nation).shrink2(vec2(10.0, 0.0));
        band.with_max_y(band.top() + HEADER)
    }

    /// Where a nation's missiles are drawn from: clear of its name, and of its cities.
    pub fn launch_pad(&self, nation: SeatId) -> Pos2 {
        self.header(nation).lerp_inside(vec2(0.62, 0.55))
    }

    /// The dot of the nation's colour.
    pub fn emblem(&self, nation: SeatId) -> Pos2 {
        self.header(nation).left_center() + vec2(5.0, 1.0)
    }

    /// A city's share of its nation's band: its sky, its buildings and its name.
    pub fn lot(&self, city: CityId) -> Rect {
        let (row, column) =
            (usize::from(city.number) / self.abreast, usize::from(city.number) % self.abreast);
        let row = self
            .rows(city.nation)
            .nth(row)
            .unwrap_or(Rect::NOTHING)
            .shrink2(vec2(size::TIGHT, 0.0));
        let width = (row.width() / self.abreast as f32).min(row.height() * 1.6);
        let left = row.center().x + width * (column as f32 - self.abreast as f32 / 2.0);
        Rect::from_min_size(pos2(left, row.top()), vec2(width, row.height()))
    }

    /// The line that the cities of a row, or of a lot in it, stand on.
    pub fn horizon(row: Rect) -> f32 {
        row.bottom() - ((row.height() + HEADER) * 0.16).clamp(16.0, 30.0)
    }

    /// The room for a city's buildings.
    pub fn plot(&self, city: CityId) -> Rect {
        let lot = self.lot(city);
        let horizon = Self::horizon(lot);
        let height = ((horizon - lot.top()) * 0.7).min(lot.width() * 1.45);
        let width = (lot.width() * 0.74).min(height * 1.5);
        Rect::from_min_size(
            pos2(lot.center().x - width / 2.0, horizon - height),
            vec2(width, height),
        )
    }
}
