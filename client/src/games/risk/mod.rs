//! Nuclear Risk: the turn order and a nuke button that are always in sight, and a card for each prompt.

mod attack;
mod bar;
mod dice;
mod lesson;
mod prompts;

use brink_protocol::Payload;
use brink_protocol::games::risk::{Contamination, Prompt, RiskView};
use brink_rules::risk::{Ground, NuclearRisk, Order, chances};
use brink_rules::{Click, Game};
use egui::Ui;

use super::listing::Listing;
use super::presets::preset;
use super::{headlines, strikes};
use crate::model::{Ask, GamePanel, Icon, Ink, Scene, Situation, Stance, Standings, Token};
use crate::ui::theme;

pub(super) const GAME: Listing = Listing {
    id: "nuclear-risk",
    panel: || Box::<Risk>::default(),
    round: "year",
    clocks: [7.0, 2.0, 0.0],
    presets: &[
        preset(
            "Tonight",
            "move_seconds=90; retreat_seconds=20; build_seconds=45; turn_limit=8; bot_pace_ms=400",
        ),
        preset(
            "A go in twelve hours",
            "move_seconds=43200; retreat_seconds=14400; build_seconds=43200",
        ),
    ],
    incoming: strikes::incoming,
    headlines: headlines::of_a_map,
    course: &lesson::COURSE,
};

#[derive(Default)]

struct Risk {
    attack: attack::Composer,
    witness: dice::Witness,
    card: prompts::Card,
}

impl GamePanel for Risk {
    fn scene(&self, now: &Situation) -> Option<Scene> {
        let view = now.view::<RiskView>()?;
        let mut scene = Scene::of(&view.board)?;
        for token in scene.tokens.iter_mut().filter(|token| token.stance == Stance::Standing) {
            token.dimmed = view.used.contains(&token.place.province);
        }
        for &region in &view.used {
            scene.look(region).notes.push("Used this season".into());
        }
        for (&region, &contamination) in &view.contamination {
            let (look, full) = (scene.look(region), contamination == Contamination::Full);
            let (noun, note, strength) = match full {
                true => ("contamination", "Two units would die cleaning it up", 0.4),
                false => {
                    ("half-cleaned contamination", "One more unit would die cleaning it up", 0.16)
                }
            };
            look.wasteland = true;
            look.hatch = Some(now.palette.map.fallout.gamma_multiply(strength));

            look.notes.push(note.into());
            let counter = Token::new(Icon::Radiation, None, region, noun);
            let badge = (!full).then(|| "½".to_owned());
            scene.tokens.push(Token { stance: Stance::Standing, badge, ..counter });
        }
        let composed = self.attack.action(now, &view);
        if let Some(action) = view.action.clone().or(composed) {
            scene.lit.insert(action.to.province);
            let marks = NuclearRisk::marks(&view, &Order::Act(action));
            scene.marks.extend(marks.into_iter().map(|mark| (mark, Ink::Draft)));
        }
        attack::note_odds(now, &view, &mut scene);
        if now.path.is_empty() && !matches!(view.prompt, Prompt::Go(_)) {
            scene.lit.extend(now.choices.iter().filter_map(|choice| match choice.path.first()? {
                Click::Province(region) => Some(*region),
                Click::Button(_) => None,
            }));
        }
        Some(scene)
    }

    fn standings(&self, now: &Situation) -> Standings {
        let Some(view) = now.view::<RiskView>() else { return Standings::default() };
        let ground = Ground::of(&view);
        // An arsenal is its player's, so it shows beside the first of their powers.
        Standings::of(&view.board).with("Nukes", |power| {
            let seat = ground.seat_of(power)?;
            let first = view.board.powers.iter().find(|it| it.seat == Some(seat))?.id == power;
            Some(if first { view.players.get(seat.index())?.nukes.into() } else { 0 })
        })
    }

    fn controls(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<RiskView>() else { return };
        let player = view.you.and_then(|you| view.players.get(you.index()));
        if let Some(player) = player.filter(|it| it.nukes > 0 && view.reaction_seconds > 0) {
            let mut always = player.always_passes;
            let order = Order::AlwaysPass(!always).to_string();
            let checkbox = egui::Checkbox::new(&mut always, "Always pass");
            let response = ui.add_enabled(offered(now, &order), checkbox);
            let help = "Reaction windows will not wait for you. You can still fire at any time.";
            asks.extend(response.on_hover_text(help).clicked().then_some(Ask::Order(order)));
        }
        dice::last_battle(ui, now);
    }

    fn header(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<RiskView>() else { return };
        self.witness.follow(now.model.frame, &view.dice);
        bar::show(ui, now, &Ground::of(&view), asks);
    }

    fn overlay(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<RiskView>() else { return };
        let ground = Ground::of(&view);
        ui.spacing_mut().item_spacing.y = theme::size::TIGHT;
        if !self.attack.show(ui, now, &ground, asks) {
            self.card.show(ui, now, &ground, asks);
        }
    }

    fn epilogue(&self, ui: &mut Ui) {
        self.witness.verdict(ui);
    }

    fn draws_button(&self, _: &str) -> bool {
        true
    }

    fn draws_later_button(&self, label: &str) -> bool {
        label == attack::BUTTON
    }

    fn plans(&self) -> bool {
        true
    }

    /// Anyone can fire at any time there, so nothing need wait for them.
    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut RiskView| view.reaction_seconds = 0)
    }

    fn live(&self) -> bool {
        true
    }

    /// A window can close by itself, and a click meant for it must not end the go that follows.
    fn shows_ready(&self, now: &Situation) -> bool {
        now.view::<RiskView>().is_none_or(|view| !matches!(view.prompt, Prompt::Window { .. }))
    }

    fn ready_label(&self, now: &Situation) -> Option<String> {
        Some(prompts::pass_label(&Ground::of(&*now.view::<RiskView>()?)).into())
    }

    fn hint(&self, now: &Situation, order: &str) -> Option<String> {
        let view = now.view::<RiskView>()?;
        let ground = Ground::of(&view);
        match NuclearRisk::parse(&view, order).ok()? {
            Order::Nuke(target) => {
                let own = match view.you.is_some() && ground.player_at(target) == view.you {
                    true => " That unit is yours.",
                    false => "",
                };
                Some(strikes::at_stake(&self.scene(now)?, target) + own)
            }
            Order::Act(action) => ground.piece(action.to.province).map(|_| chances(&action)),
            _ => None,
        }
    }
}

fn offered(now: &Situation, order: &str) -> bool {
    now.choices.iter().any(|choice| choice.order == order)
}
