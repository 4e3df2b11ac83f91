//! A table in a line.

use brink_protocol::{OptionSpec, Options, Press, Scoring, TableSettings};
use brink_rules::TURN_LIMIT;

use crate::games;
use crate::ui::wording::{count, game_name, pace, value};

/// What sets a table apart, on one line.
pub(super) fn features(game: &str, options: &Options, settings: &TableSettings) -> String {
    let mut parts = vec![game_name(game).to_owned(), pace(settings)];
    let flags = [
        (settings.rated, "rated"),
        (settings.scoring == Scoring::SumOfSquares, "sum of squares"),
        (settings.scoring == Scoring::OpenTribute, "OpenTribute"),
        (settings.press == Press::Public, "public press"),
        (settings.press == Press::None, "no press"),
        (settings.anonymous, "anonymous"),
        (settings.feed_everything, "spectators see secrets"),
    ];
    parts.extend(flags.into_iter().filter(|(set, _)| *set).map(|(_, words)| words.to_owned()));
    let specs = brink_rules::by_id(game).map_or(&[][..], |rules| rules.info().options);
    for spec in specs {
        match options.text(spec.key) {
            chosen if chosen.is_empty() || chosen == spec.default => {}
            limit if spec.key == TURN_LIMIT.key => {
                parts.extend(limit.parse().map(|rounds| count(rounds, games::round(game))));
            }
            chosen if spec.key == OptionSpec::POSITION => parts.push(value(spec, chosen)),
            "true" => parts.push(spec.label.to_lowercase()),
            chosen => parts.push(format!("{} {}", spec.label, value(spec, chosen)).to_lowercase()),
        }
    }
    parts.join(" · ")
}
