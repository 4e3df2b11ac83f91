//! What the tooltip says of a province.

use brink_maps::{Province, ProvinceId, Star, Terrain};
use egui::Ui;

use crate::model::{Look, Scene};
use crate::ui::theme;

pub(crate) fn details(ui: &mut Ui, scene: &Scene, id: ProvinceId) {
    let Some(province) = scene.map.province(id) else { return };
    let look = scene.looks.get(&id).cloned().unwrap_or_default();
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        ui.label(theme::strong(ui, &province.name));
        ui.label(theme::caption(ui, id.to_string()));
    });
    for fact in facts(scene, province, &look) {
        ui.label(theme::caption(ui, fact));
    }
    for token in scene.tokens.iter().filter(|token| token.place.province == id) {
        let colour = token.owner.and_then(|owner| scene.map.power(owner)?.rgb());
        let coast = token.place.coast.map(|coast| format!(", {}", coast.name()));
        ui.horizontal(|ui| {
            theme::swatch(ui, colour.map_or(theme::palette(ui).map.neutral, theme::rgb));
            ui.label(token.title(scene.map) + &coast.unwrap_or_default());
        });
    }
}

/// The same in a sentence or two, for a screen reader.
pub(super) fn summary(scene: &Scene, id: ProvinceId) -> String {
    let (Some(province), plain) = (scene.map.province(id), Look::default()) else {
        return String::new();
    };
    facts(scene, province, scene.looks.get(&id).unwrap_or(&plain)).join(". ")
}

fn facts(scene: &Scene, province: &Province, look: &Look) -> Vec<String> {
    let name = |power| scene.map.power(power).map(|power| power.name.as_str());
    let terrain = match province.terrain {
        Terrain::Inland => "Inland",
        Terrain::Coast => "Coast",
        Terrain::Sea => "Sea",
        Terrain::Island => "Islands",
        Terrain::Impassable => "Impassable",
    };
    let centre = match look.owner.and_then(name) {
        _ if !province.centre => String::new(),
        _ if look.wasteland => " · lost centre".to_owned(),
        Some(owner) => format!(" · centre of {owner}"),
        None if look.fogged => " · centre".to_owned(),
        None => " · neutral centre".to_owned(),
    };
    let star = look.star(province);
    let flags = [
        (star == Some(Star::Gold), if look.wasteland { "White-gold star" } else { "Gold star" }),
        (star == Some(Star::Red), if look.wasteland { "White-red star" } else { "Red star" }),
        (look.wasteland, "Wasteland"),
        (look.fallout, "Under fallout"),
        (look.closed, "Closed"),
        (look.fogged, "Out of sight"),
    ];
    let mut facts = vec![format!("{terrain}{centre}")];
    facts.extend(look.capital.and_then(name).map(|power| format!("Capital of {power}")));
    facts.extend(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.to_owned()));
    facts.extend(look.notes.iter().cloned());
    facts
}
