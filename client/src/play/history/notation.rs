//! The map games' shared notation, spelled out. A game can describe only the viewer's own orders
//! for the open phase, while a report holds everyone's from the phase before.

use brink_maps::{Map, Place, UnitKind};

fn unit(word: &str) -> Option<String> {
    let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
    let letter = if letters == "NM" { "M" } else { letters };
    let name = UnitKind::ALL.into_iter().find(|kind| kind.letter() == letter)?.name();
    Some(name[..1].to_uppercase() + &name[1..])
}

/// `A par - bur` as `Army Paris → Burgundy`. `None` for an order that concerns no unit.
pub(in crate::play) fn spell_out(map: &Map, order: &str) -> Option<String> {
    let order = order.replace("via convoy", "by convoy");
    let words: Vec<&str> = order.split(' ').collect();
    if let ["give", missile, at, power] = words[..] {
        let power = map.power_named(power)?;
        return Some(format!(
            "{} {} goes to {}",
            unit(missile)?,
            map.place_name(at.parse::<Place>().ok()?),
            power.name
        ));
    }
    unit(words[0])?;
    let spelled = words.iter().enumerate().map(|(index, &word)| match word {
        "-" => "→".to_owned(),
        "H" => "holds".to_owned(),
        "S" => "supports".to_owned(),
        "C" => "convoys".to_owned(),
        "R" => "retreats to".to_owned(),
        "B" => "is built".to_owned(),
        "D" if index + 1 == words.len() => "disbands".to_owned(),
        "D" => "hunts".to_owned(),
        "T" => "the terrorist in".to_owned(),
        "P" => "the pirate in".to_owned(),
        "!" => "fires at".to_owned(),
        _ => {
            let place = word.parse::<Place>().ok().map(|place| map.place_name(place));
            place.or_else(|| unit(word)).unwrap_or_else(|| word.to_owned())
        }
    });
    Some(spelled.collect::<Vec<_>>().join(" "))
}
