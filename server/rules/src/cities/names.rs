//! The nations and their cities. Each nation has a letter of its own, with which its cities begin.

use brink_protocol::SeatId;
use brink_protocol::games::cities::CityId;

pub(super) struct Names {
    pub nation: &'static str,
    pub colour: [u8; 3],
    pub cities: [&'static str; 10],
}

#[rustfmt::skip]
pub(super) const NATIONS: [Names; 10] = [
    Names { nation: "Avaria", colour: [86, 156, 232], cities:
        ["Alder", "Amber", "Anvil", "Apex", "Arbor", "Ashby", "Attol", "Auburn", "Avel", "Azure"] },
    Names { nation: "Borovia", colour: [228, 92, 84], cities:
        ["Basalt", "Beacon", "Birch", "Blythe", "Bolt", "Briar", "Bunt", "Byre", "Balk", "Brook"] },
    Names { nation: "Caldor", colour: [98, 190, 116], cities:
        ["Cairn", "Cedar", "Chalk", "Cinder", "Clove", "Cobalt", "Crag", "Cutler", "Cygnet", "Coral"] },
    Names { nation: "Drusk", colour: [232, 196, 78], cities:
        ["Dale", "Delta", "Dirk", "Dolmen", "Drift", "Dune", "Dwell", "Dyne", "Dawn", "Depot"] },
    Names { nation: "Elbara", colour: [170, 126, 230], cities:
        ["Eagle", "Ebb", "Echo", "Eddy", "Egret", "Elm", "Ember", "Ermine", "Esker", "Evern"] },
    Names { nation: "Fenmark", colour: [74, 200, 196], cities:
        ["Falcon", "Fern", "Firth", "Fjord", "Flint", "Forge", "Frost", "Furrow", "Fyne", "Fable"] },
    Names { nation: "Gorvia", colour: [238, 146, 66], cities:
        ["Gable", "Geyser", "Ghyll", "Gilt", "Glade", "Gorse", "Grove", "Gull", "Gyre", "Garnet"] },
    Names { nation: "Halvar", colour: [234, 130, 186], cities:
        ["Haven", "Heath", "Hilt", "Hollow", "Hurst", "Hythe", "Hazel", "Heron", "Hinge", "Horn"] },
    Names { nation: "Ithria", colour: [198, 206, 218], cities:
        ["Ibis", "Icefall", "Idyll", "Ilex", "Impel", "Ingot", "Iona", "Iron", "Isle", "Ivory"] },
    Names { nation: "Jorund", colour: [176, 142, 104], cities:
        ["Jade", "Jetty", "Jib", "Jolt", "Juniper", "Jasper", "Jewel", "Joist", "Jute", "Jarl"] },
];

pub(super) fn nation(seat: SeatId) -> &'static str {
    NATIONS.get(seat.index()).map_or("?", |names| names.nation)
}

pub(super) fn city(id: CityId) -> &'static str {
    let names = NATIONS.get(id.nation.index());
    names.and_then(|names| names.cities.get(usize::from(id.number))).unwrap_or(&"?")
}

/// `1 nuke`, `2 nukes`.
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
