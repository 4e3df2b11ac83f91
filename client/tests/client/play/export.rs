use brink::play::export;
use resvg::usvg;

use crate::rehearsal::Rehearsal;

#[test]
fn a_name_stays_text_in_a_picture() {
    let mut rehearsal = Rehearsal::new("standard", &[], "France");
    rehearsal.table.name = "</text><script>&\u{1}".into();
    let svg = export::svg(&rehearsal.table, rehearsal.frame()).unwrap();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script"));
    assert!(svg.contains(">Spring 1901 moves<") && svg.contains(">Burgundy<"));
    usvg::Tree::from_str(&svg, &usvg::Options::default()).unwrap();
}

#[test]
fn a_png_shows_the_map() {
    let rehearsal = Rehearsal::new("standard", &[], "France");
    let png = export::png(&rehearsal.table, rehearsal.frame()).unwrap();
    let pixels = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    let (sea, drawn) = (brink::theme::DARK.map.sea, pixels.pixel(40, 400).unwrap());
    assert_eq!([drawn.red(), drawn.green(), drawn.blue()], [sea.r(), sea.g(), sea.b()]);
}

#[test]
fn the_heading_names_the_game_once_and_accounts_for_every_nation() {
    let mut rehearsal = Rehearsal::new("nwo", &[], "France");
    rehearsal.table.name = "New World Order".into();
    let svg = export::svg(&rehearsal.table, rehearsal.frame()).unwrap();
    assert_eq!(svg.matches("New World Order").count(), 1);
    assert!(svg.contains(">Cuba 1<") && !svg.contains(" more<"));

    let mut rehearsal = Rehearsal::new("cities", &[], "Avaria");
    rehearsal.table.name = "W".repeat(40);
    let svg = export::svg(&rehearsal.table, rehearsal.frame()).unwrap();
    let seats = rehearsal.table.seats.iter();
    let named = seats.filter(|seat| svg.contains(&format!(">{} 6<", seat.title.name))).count();
    assert!(named > 0 && svg.contains(&format!(">and {} more<", 7 - named)), "{named}");
}
