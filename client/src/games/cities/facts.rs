//! A city in words.

use brink_protocol::games::cities::{CitiesView, CityId, CityView};
use brink_rules::cities::Plan;

/// What the viewer knows of a city, a line each.
pub(super) fn facts(view: &CitiesView, id: CityId, city: &CityView) -> Vec<String> {
    let nation = &view.nations[id.nation.index()];
    let mut facts = vec![format!("{}, {}", city.name, nation.name)];
    facts.extend(city.fell.map(|turn| format!("Destroyed in turn {turn}")));
    for (title, centre) in [("Capital", nation.capital), ("Centre of industry", nation.industry)] {
        facts.extend(centre.filter(|centre| centre.city == id).map(|centre| {
            match centre.working_from > view.turn {
                true => format!("{title}, working from turn {}", centre.working_from),
                false => title.to_owned(),
            }
        }));
    }
    if let Some(stock) = city.stock.filter(|_| city.fell.is_none()) {
        facts.push(format!("Defences: {}", stock.defences));
        let stored = Plan::stored(view, Some(id));
        facts.extend(view.variant.nukes_in_cities.then(|| format!("Nukes in store: {stored}")));
    }
    facts.extend((city.hits > 0).then(|| format!("Nukes taken so far: {}", city.hits)));
    for strike in view.strikes.iter().filter(|strike| strike.at == id) {
        let by = view.nations.get(strike.by.index()).map_or("", |nation| &nation.name);
        facts.push(format!("Last turn: {} from {by}", strike.nukes));
    }
    facts
}
