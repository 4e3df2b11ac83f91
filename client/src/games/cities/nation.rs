//! Paints one nation's band: its heading, and each city with what the viewer knows of it.

use brink_maps::UnitKind;
use brink_protocol::SeatId;
use brink_protocol::games::cities::{Centre, CityId, CityView, NationView};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::draft::CityOrders;
use super::layout::Layout;
use super::skyline;
use crate::board::icons;
use crate::model::Icon;
use crate::ui::theme::{self, Palette, size, text};

const MISSILE: Icon = Icon::Unit(UnitKind::Missile);

pub(super) struct Brush<'a> {
    pub painter: &'a Painter,
    pub palette: &'static Palette,
    pub layout: &'a Layout,
    pub draft: &'a CityOrders<'a>,
    /// Whether the last turn's nukes are still drawn in the air.
    pub in_flight: bool,
}

impl Brush<'_> {
    pub fn band(&self, seat: SeatId, nation: &NationView, player: &str) {
        let Self { painter, palette, layout, draft, .. } = *self;
        let (band, header) = (layout.band(seat), layout.header(seat));
        let standing = draft.view.standing(seat).count();
        let colour = if standing > 0 { theme::rgb(nation.colour) } else { palette.text_weak };
        let edge =
            if draft.view.you == Some(seat) { colour.gamma_multiply(0.7) } else { palette.line };
        painter.rect(
            band,
            size::CARD_CORNER,
            palette.card,
            Stroke::new(1.0, edge),
            StrokeKind::Inside,
        );
        for row in layout.rows(seat) {
            skyline::sky(
                painter,
                row.shrink2(vec2(1.0, 0.0)).with_max_y(Layout::horizon(row)),
                colour,
            );
        }

        let emblem = layout.emblem(seat);
        painter.circle_filled(emblem, 5.5, theme::rgb(nation.colour));
        let small = FontId::proportional(text::CAPTION);
        let tally = match standing {
            0 => "eliminated".to_owned(),
            _ => format!("{standing} of {}", nation.cities.len()),
        };
        let right = pos2(header.right(), emblem.y);
        let mut end =
            painter.text(right, Align2::RIGHT_CENTER, tally, small.clone(), palette.text_weak);
        if let Some(silos @ 1..) = nation.silos {
            let (at, words) =
                (end.left_center() - vec2(size::PAD, 0.0), format!("{silos} in silos"));
            end = painter.text(at, Align2::RIGHT_CENTER, words, small.clone(), palette.map.fire);
        }
        let ink = if standing > 0 { palette.text_strong } else { palette.text_weak };
        let font = theme::strong_font(text::BODY);
        let name =
            painter.text(emblem + vec2(11.0, 0.0), Align2::LEFT_CENTER, &nation.name, font, ink);
        let mut job =
            egui::text::LayoutJob::simple_singleline(player.into(), small, palette.text_weak);
        job.wrap = egui::text::TextWrapping::truncate_at_width(end.left() - name.right() - 14.0);
        let player = painter.layout_job(job);
        painter.galley(name.right_center() + vec2(7.0, 0.5 - player.size().y / 2.0), player, ink);
    }

    pub fn city(&self, id: CityId, city: &CityView, nation: &NationView) {
        let Self { painter, palette, layout, draft, .. } = *self;
        let (lot, plot) = (layout.lot(id), layout.plot(id));
        let just_fell = city.fell.is_some_and(|turn| turn + 1 == draft.view.turn);
        let stands = city.fell.is_none() || (just_fell && self.in_flight);
        if stands {
            self.shield(id, city);
            skyline::city(painter, palette, id, plot, theme::rgb(nation.colour));
        } else {
            skyline::ruin(painter, palette, id, plot, just_fell);
        }
        let ink = if stands { palette.text } else { palette.text_weak.gamma_multiply(0.7) };
        let font = FontId::proportional((lot.width() / 4.4).clamp(8.5, text::BODY));
        let under = pos2(lot.center().x, (plot.bottom() + lot.bottom()) / 2.0);
        let name = painter.text(under, Align2::CENTER_CENTER, &city.name, font, ink);
        if !stands {
            painter.hline(name.x_range(), name.center().y, Stroke::new(1.0, ink));
        }
        self.centres(id, nation);
        self.badges(id, city);
        if let aimed @ 1.. = draft.aimed_at(id) {
            let radius = (plot.height() * 0.36).clamp(9.0, 20.0);
            painter.circle_filled(plot.center(), radius, palette.backdrop.gamma_multiply(0.85));
            skyline::crosshair(painter, plot.center(), radius, palette.danger);
            let font = theme::strong_font(radius.max(11.0));
            painter.text(plot.center(), Align2::CENTER_CENTER, aimed, font, palette.text_strong);
        }
    }

    fn shield(&self, id: CityId, city: &CityView) {
        let defences = city.stock.map_or(0, |stock| stock.defences) + self.draft.defending(id);
        if defences > 0 {
            let (lot, plot) = (self.layout.lot(id), self.layout.plot(id));
            let strength = (defences as f32 / 8.0).min(1.0);
            let radii = vec2((plot.width() * 0.68).min(lot.width() * 0.48), plot.height() * 1.14);
            let fill = self.palette.info.gamma_multiply(0.06 + 0.12 * strength);
            let rim = Stroke::new(1.0 + 1.5 * strength, self.palette.info.gamma_multiply(0.7));
            skyline::dome(self.painter, plot.center_bottom(), radii, fill, Some(rim));
        }
    }

    /// A star for the capital and a cog for the industry, faint until they work.
    fn centres(&self, id: CityId, nation: &NationView) {
        let Self { painter, palette, draft, .. } = *self;
        let (capital, industry) = match draft.view.you == Some(id.nation) && draft.open {
            true => (draft.plan.capital, draft.plan.industry),
            false => (nation.capital, nation.industry),
        };
        let plot = self.layout.plot(id);
        let radius = (plot.height() * 0.17).clamp(5.5, 10.0);
        let strength = |centre: Option<Centre>| {
            let centre = centre.filter(|centre| centre.city == id)?;
            Some(if centre.working_from <= draft.view.turn { 0.0 } else { 0.55 })
        };
        let badge = palette.map.outline;
        let foot = |x: f32| {
            let at = pos2(x, plot.bottom() - radius);
            painter.circle_filled(at, radius * 1.25, badge);
            at
        };
        if let Some(fade) = strength(capital) {
            let gold = palette.map.gold_star.lerp_to_gamma(badge, fade);
            painter.extend(icons::star(foot(plot.left() + radius * 0.5), radius, 5, 0.45, gold));
        }
        if let Some(fade) = strength(industry) {
            let steel = theme::ink_on(badge).lerp_to_gamma(badge, fade);
            let at = foot(plot.right() - radius * 0.5);
            painter.extend(icons::star(at, radius, 8, 0.72, steel));
            painter.circle_filled(at, radius * 0.32, badge);
        }
    }

    /// What the city holds, where the viewer knows it; otherwise the nukes that it has survived.
    fn badges(&self, id: CityId, city: &CityView) {
        let Self { palette, draft, layout, .. } = *self;
        let mut badges = Vec::new();
        match city.stock {
            _ if city.fell.is_some() => {}
            Some(stock) => {
                let words = match (stock.defences, draft.defending(id)) {
                    (has, 0) => has.to_string(),
                    (0, more) => format!("+{more}"),
                    (has, more) => format!("{has}+{more}"),
                };
                let ink = if words == "0" { palette.text_weak } else { palette.info };
                badges.push((Some(Icon::Shield), words, ink));
                let own = draft.view.you == Some(id.nation);
                let nukes = if own { draft.kept(Some(id)) } else { stock.nukes };
                badges.extend(
                    (nukes > 0).then(|| (Some(MISSILE), nukes.to_string(), palette.map.fire)),
                );
            }
            None if city.hits > 0 && !self.in_flight => {
                let fresh = draft.view.strikes.iter().any(|strike| strike.at == id);
                let ink = if fresh { palette.map.fire } else { palette.text_weak };
                badges.push((None, city.hits.to_string(), ink));
            }
            None => {}
        }
        let (lot, plot) = (layout.lot(id), layout.plot(id));
        let top = (plot.top() - plot.height() * 0.14 - 10.0).max(lot.top() + 6.0);
        let height = if lot.width() < 50.0 { 13.0 } else { 16.0 };
        for (row, (icon, words, ink)) in (0..2u8).zip(badges) {
            self.badge(
                pos2(lot.center().x, top + f32::from(row) * (height + 1.0)),
                height,
                icon,
                words,
                ink,
            );
        }
    }

    /// A figure beside an icon, or beside a blast if there is none.
    fn badge(&self, centre: Pos2, height: f32, icon: Option<Icon>, words: String, ink: Color32) {
        let Self { painter, palette, .. } = *self;
        let words = painter.layout_no_wrap(words, theme::strong_font(height * 0.75), ink);
        let pill = Rect::from_center_size(centre, vec2(words.size().x + height + 6.0, height));
        painter.rect_filled(pill, height / 2.0, palette.backdrop.gamma_multiply(0.8));
        let (at, radius) = (pill.left_center() + vec2(height * 0.55, 0.0), height * 0.36);
        painter.extend(match icon {
            Some(icon) => icons::paint(icon, at, radius, ink, palette.backdrop),
            None => icons::star(at, radius, 8, 0.5, ink),
        });
        painter.galley(
            pos2(pill.left() + height + 1.0, centre.y - words.size().y / 2.0),
            words,
            ink,
        );
    }

    /// The last turn's strikes as arcs, `flown` of the way. With a focus, only its own are bright.
    pub fn strikes(&self, flown: f32, focus: Option<(SeatId, Option<CityId>)>) {
        let Self { painter, palette, layout, draft, .. } = *self;
        for strike in &draft.view.strikes {
            let Some(by) = draft.view.nations.get(strike.by.index()) else { continue };
            let bright = match focus {
                _ if self.in_flight => 0.9,
                Some((_, Some(city))) if city == strike.at => 1.0,
                Some((nation, None)) if nation == strike.by => 1.0,
                _ if Some(strike.at.nation) == draft.view.you => 0.5,
                _ if draft.view.strikes.len() > 12 => 0.18,
                _ => 0.35,
            };
            let (from, to) = (layout.launch_pad(strike.by), layout.plot(strike.at).center());
            let lift =
                (from.distance(to) * 0.25).min(from.y.min(to.y) - painter.clip_rect().top() + 20.0);
            let apex = pos2((from.x + to.x * 3.0) / 4.0, from.y.min(to.y) - lift);
            let along = |t: f32| from.lerp(apex, t).lerp(apex.lerp(to, t), t);
            let trail = (0..=32u8).map(|step| along(flown * f32::from(step) / 32.0)).collect();
            let width = 1.0 + (strike.nukes as f32).sqrt() * 0.4;
            let colour = theme::rgb(by.colour).gamma_multiply(bright);
            painter.add(egui::Shape::line(trail, Stroke::new(width, colour)));
            painter.circle_filled(from, 2.5, theme::rgb(by.colour));
            if self.in_flight {
                painter.circle_filled(along(flown), width + 1.5, palette.map.order);
            }
        }
    }
}
