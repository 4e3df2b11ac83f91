//! What a turn of Cities means to one nation.

use brink_protocol::games::cities::CitiesView;
use brink_protocol::{Frame, SeatId};
use brink_rules::Rules;

use crate::games::headlines::{Headline, Salvo, Story, Weight};
use crate::ui::wording;

pub(super) fn incoming(
    _: &dyn Rules,
    before: &Frame,
    after: &Frame,
    seat: SeatId,
) -> Option<String> {
    let view = after.view.open::<CitiesView>().ok()?;
    let incoming = view.strikes.iter().filter(|strike| strike.at.nation == seat);
    let nukes: u64 = incoming.map(|strike| u64::from(strike.nukes)).sum();
    let news = format!("{} fired at your cities.", wording::count(nukes, "nuke"));
    (nukes > 0 && after.phases_played > before.phases_played).then_some(news)
}

pub(super) fn headlines(story: &Story) -> Option<Vec<Headline>> {
    let before = story.before.view.open::<CitiesView>().ok()?;
    let view = story.after.view.open::<CitiesView>().ok().filter(|it| it.turn > before.turn)?;
    let fallen = view.cities().filter(|(_, city)| city.fell == Some(before.turn));
    let mut news: Vec<Headline> = fallen
        .map(|(id, city)| match Some(id.nation) == story.seat {
            true => Headline::new(Weight::Struck, format!("You lose {}", city.name)),
            false => {
                let own = view.strikes.iter().any(|it| it.at == id && Some(it.by) == story.seat);
                let owner = wording::seat_name(story.table, id.nation);
                let weight = if own { Weight::Gain } else { Weight::World };
                Headline::new(weight, format!("{owner} loses {}", city.name))
            }
        })
        .collect();
    news.extend(story.alarms(|line| line.kind == "city_destroyed"));
    for strike in &view.strikes {
        let salvo = Salvo { by: strike.by, at: Some(strike.at.nation), nukes: strike.nukes };
        news.push(story.salvo(salvo, &view.city(strike.at)?.name));
    }
    Some(news)
}
