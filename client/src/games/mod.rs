//! One folder a game. This is the one place in the client that lists them.

mod cities;
mod mad;
mod nd1;
mod nwo;
mod risk;
mod standard;

pub(crate) mod course;
mod form;
mod headlines;
mod listing;
pub(crate) mod presets;
pub(crate) mod strikes;

use brink_protocol::{Frame, Options, SeatId, TableInfo, TableSettings, TimeAllowed};
use brink_rules::{Rules, TURN_LIMIT};

use self::course::Course;
use self::headlines::Story;
pub(crate) use self::headlines::{Headline, Weight};
use self::listing::Listing;
use self::presets::Preset;
#[cfg(not(test))]
pub use crate::released::games::*;

const GAMES: &[Listing] = &[
    // One line a game.
    standard::GAME,
    mad::GAME,
    nd1::GAME,
    risk::GAME,
    cities::GAME,
    nwo::GAME,
];

fn listing(game: &str) -> Option<&'static Listing> {
    GAMES.iter().find(|listing| listing.id == game)
}

/// A fresh panel for a game, or `None` if this build cannot show it.
pub fn panel(game: &str) -> Option<Box<dyn crate::model::GamePanel>> {
    listing(game).map(|listing| (listing.panel)())
}

/// A game that this build can both rule on and show.
pub(crate) fn playable(id: &str) -> Option<&'static dyn Rules> {
    brink_rules::by_id(id).ok().filter(|_| listing(id).is_some())
}

pub(crate) fn playable_games() -> impl Iterator<Item = &'static dyn Rules> {
    brink_rules::GAMES.iter().filter_map(|rules| playable(rules.info().id))
}

/// The first is the one that a new table starts with.
pub fn presets_of(game: &str) -> &'static [Preset] {
    listing(game).map_or(presets::GENERAL, |listing| listing.presets)
}

/// What the game's `turn_limit` counts.
pub(crate) fn round(game: &str) -> &'static str {
    listing(game).map_or("turn", |listing| listing.round)
}

/// The seconds that a game takes if it reaches its last round with every clock run out.
pub(crate) fn expected_seconds(
    game: &str,
    options: &Options,
    settings: &TableSettings,
) -> Option<u64> {
    let seconds = |allowed: &TimeAllowed| match allowed {
        TimeAllowed::Span(span) => Some(span.as_secs_f32()),
        _ => None,
    };
    seconds(&settings.moves)?;
    let clocks = [&settings.moves, &settings.retreats, &settings.builds].map(seconds);
    let counted = clocks.into_iter().zip(listing(game)?.clocks);
    let round: f32 = counted.map(|(seconds, times)| seconds.unwrap_or(0.0) * times).sum();
    Some((round * options.number::<f32>(TURN_LIMIT.key)?) as u64)
}

/// The news of a strike at the seat's units, centres or cities. Both frames are the seat's own.
pub(crate) fn incoming(before: &Frame, after: &Frame, seat: SeatId) -> Option<String> {
    let game = after.view.game();
    (listing(game)?.incoming)(brink_rules::by_id(game).ok()?, before, after, seat)
}

/// What matters to a seat, or to someone with none, in the step between two of their own frames.
pub(crate) fn headlines(
    table: &TableInfo,
    [before, after]: [&Frame; 2],
    seat: Option<SeatId>,
) -> Vec<Headline> {
    let known = listing(&table.game).zip(playable(&table.game));
    let news =
        known.and_then(|(it, rules)| (it.headlines)(&Story { rules, table, before, after, seat }));
    news.unwrap_or_default()
}

/// That game's lesson or, with no such game, the one for a newcomer.
pub(crate) fn course(game: &str) -> (&'static str, &'static Course) {
    let listing = listing(game).unwrap_or(&GAMES[0]);
    (listing.id, listing.course)
}

/// The game's own options that make it fit an evening.
pub(crate) fn for_an_evening(rules: &dyn Rules) -> Options {
    let tonight = presets_of(rules.info().id).iter().find(|preset| preset.name == "Tonight");
    tonight.map(|preset| preset.options().only(rules.info().options)).unwrap_or_default()
}
