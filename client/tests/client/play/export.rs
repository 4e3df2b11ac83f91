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
