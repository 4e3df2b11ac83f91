//! A map as dense tables, which the inner loops index.

use std::sync::LazyLock;

use brink_maps::{Map, ProvinceId, Unit, UnitKind};

/// A province's position in [`Map::provinces`].
pub(crate) type Area = usize;
/// A position in [`Chart::posts`].
pub(crate) type PostId = usize;

/// A place where one kind of unit can stand.
pub(crate) struct Post {
    pub unit: Unit,
    pub area: Area,
    pub steps: Vec<PostId>,
    /// The provinces that it can move or support into.
    pub reach: Vec<Area>,
    /// The supply centres among them.
    pub centres: Vec<Area>,
    /// Whether a unit here can convoy.
    pub carries: bool,
}

pub(crate) struct Chart {
    pub map: &'static Map,
    pub posts: Vec<Post>,
    /// By area.
    pub posts_in: Vec<Vec<PostId>>,
    /// By area.
    pub borders: Vec<Vec<Area>>,
}

impl Chart {
    pub fn of(map: &Map) -> &'static Self {
        use UnitKind::{Army, Fleet, Wing};
        static EUROPE: LazyLock<Chart> =
            LazyLock::new(|| Chart::new(brink_maps::europe(), &[Army, Fleet]));
        static WORLD: LazyLock<Chart> =
            LazyLock::new(|| Chart::new(brink_maps::world(), &[Army, Fleet, Wing]));
        if map.id() == EUROPE.map.id() { &EUROPE } else { &WORLD }
    }

    fn new(map: &'static Map, kinds: &[UnitKind]) -> Self {
        let mut chart = Self { map, posts: Vec::new(), posts_in: Vec::new(), borders: Vec::new() };
        for (area, province) in map.provinces().iter().enumerate() {
            let first = chart.posts.len();
            for &kind in kinds {
                chart.posts.extend(province.places(kind).map(|place| Post {
                    unit: Unit::new(kind, place),
                    area,
                    steps: Vec::new(),
                    reach: Vec::new(),
                    centres: Vec::new(),
                    carries: kind == UnitKind::Wing
                        || (kind == UnitKind::Fleet && province.is_water()),
                }));
            }
            chart.posts_in.push((first..chart.posts.len()).collect());
            chart.borders.push(province.borders.iter().map(|&id| chart.area(id)).collect());
        }
        for post in 0..chart.posts.len() {
            let unit = chart.posts[post].unit;
            let steps: Vec<_> =
                map.steps(unit).filter_map(|place| chart.post(Unit { place, ..unit })).collect();
            let mut reach: Vec<_> = steps.iter().map(|&step| chart.posts[step].area).collect();
            reach.sort_unstable();
            reach.dedup();
            let centres = reach.iter().copied().filter(|&area| map.provinces()[area].centre);
            let post = &mut chart.posts[post];
            (post.steps, post.centres) = (steps, centres.collect());
            post.reach = reach;
        }
        chart
    }

    pub fn areas(&self) -> usize {
        self.borders.len()
    }

    #[inline]
    pub fn area(&self, province: ProvinceId) -> Area {
        self.map.index_of(province).expect("a view names only provinces of its map")
    }

    pub fn id(&self, area: Area) -> ProvinceId {
        self.map.provinces()[area].id
    }

    /// Where a unit stands. Missiles and nukes have no posts.
    #[inline]
    pub fn post(&self, unit: Unit) -> Option<PostId> {
        let here = &self.posts_in[self.area(unit.province())];
        here.iter().copied().find(|&post| self.posts[post].unit == unit)
    }

    pub fn army_post(&self, area: Area) -> Option<PostId> {
        self.post(Unit::new(UnitKind::Army, self.id(area)))
    }

    /// Every landing that a chain of carriers offers an army, each with its shortest chain.
    pub fn crossings(
        &self,
        from: Area,
        carries: impl Fn(Area) -> bool,
    ) -> Vec<(PostId, Vec<Area>)> {
        let mut found: Vec<(PostId, Vec<Area>)> = Vec::new();
        let first = self.borders[from].iter().filter(|&&area| carries(area));
        let mut chains: Vec<Vec<Area>> = first.map(|&area| vec![area]).collect();
        let mut done = 0;
        while let Some(chain) = chains.get(done).cloned() {
            done += 1;
            for &next in self.borders[chain[chain.len() - 1]].iter().filter(|&&next| next != from) {
                if carries(next) {
                    if chains.iter().all(|known| known.last() != Some(&next)) {
                        chains.push(chain.iter().copied().chain([next]).collect());
                    }
                } else if let Some(landing) = self.army_post(next)
                    && found.iter().all(|&(known, _)| known != landing)
                {
                    found.push((landing, chain.clone()));
                }
            }
        }
        let walks = self.army_post(from).map_or(&[][..], |post| &self.posts[post].steps);
        found.retain(|(landing, _)| !walks.contains(landing));
        found
    }
}
