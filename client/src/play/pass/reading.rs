//! What the rules say of a frame and a draft, worked out once for each change to either.

use std::collections::BTreeSet;

use brink_maps::{ProvinceId, UnitKind};
use brink_protocol::codec::CodecError;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Mark, Pact, Payload, Time, Verdict, Viewer};
use brink_rules::{Choice, Click, Rules};

use super::advice::{self, Advice, Line};
use super::promises;
use crate::model::{Icon, PlayModel, Scene, Situation, Stance};
use crate::ui::theme::{self, Palette};

pub(in crate::play) struct Reading {
    rules: &'static dyn Rules,
    of: (u32, Viewer, Time, bool),
    payload: Payload,
    pub lines: Vec<Line>,
    standing: Vec<String>,
    choices: Vec<Choice<String>>,
    pub guidance: String,
    pub board: Option<BoardView>,
    pub advice: Vec<Advice>,
    /// The deals that the advice has heeded.
    pub pacts: Vec<Pact>,
}

fn identity(model: &PlayModel) -> (u32, Viewer, Time, bool) {
    (model.frame.step, model.frame.viewer, model.frame.at, model.can_order())
}

fn draft<'a>(model: &PlayModel<'a>) -> &'a [String] {
    if model.can_order() { model.draft } else { &[] }
}

impl Reading {
    pub fn new(rules: &'static dyn Rules, model: &PlayModel) -> Result<Self, CodecError> {
        let (payload, draft) = (rules.unpack(&model.frame.view)?, draft(model));
        let review = rules.review(&payload, draft)?;
        let lines = draft.iter().zip(review.verdicts).map(|(text, verdict)| {
            let described = rules.describe(&payload, text);
            let (words, marks) =
                described.map_or((text.clone(), vec![]), |it| (it.words, it.marks));
            Line { text: text.clone(), words, marks, verdict }
        });
        let lines: Vec<Line> = lines.collect();
        let (choices, guidance) = if model.can_order() {
            (rules.choices(&payload, draft)?, rules.guidance(&payload, draft)?)
        } else {
            Default::default()
        };
        let (of, standing) = (identity(model), review.standing);
        let board = rules.board_in(&payload);
        let advice = board.iter().flat_map(|board| advice::on(board, &lines, &choices)).collect();
        Ok(Self {
            rules,
            of,
            payload,
            lines,
            standing,
            choices,
            guidance,
            board,
            advice,
            pacts: Vec::new(),
        })
    }

    pub fn follow(&mut self, model: &PlayModel, pacts: &[Pact]) -> Result<(), CodecError> {
        let pacts = if model.can_order() { pacts } else { &[] };
        let drafted = self.lines.iter().map(|line| &line.text);
        if self.of != identity(model) || drafted.ne(draft(model)) || self.pacts != pacts {
            *self = Self { pacts: pacts.to_vec(), ..Self::new(self.rules, model)? };
            let about_deals = promises::advice(&self.situation(model, &theme::DARK), pacts);
            self.advice.splice(..0, about_deals);
        }
        Ok(())
    }

    pub fn situation<'a>(
        &'a self,
        model: &'a PlayModel,
        palette: &'static Palette,
    ) -> Situation<'a> {
        let Self { rules, payload, standing, choices, .. } = self;
        Situation {
            model,
            rules: *rules,
            payload,
            standing,
            choices,
            path: &[],
            hovered: None,
            palette,
        }
    }

    /// The marks of the orders that stand.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        let stands = |line: &&Line| matches!(line.verdict, Verdict::Accepted { .. });
        self.lines.iter().filter(stands).flat_map(|line| &line.marks)
    }

    /// The provinces of the units that expect an order: those that can hold, or must retreat.
    pub fn orderable(&self, scene: &Scene) -> BTreeSet<ProvinceId> {
        let dislodged = scene.tokens.iter().filter(|token| token.stance == Stance::Dislodged);
        let dislodged: BTreeSet<_> = dislodged.map(|token| token.place.province).collect();
        let units = self.choices.iter().filter_map(|choice| match choice.path.as_slice() {
            [Click::Province(at), Click::Button(verb)] if verb == "Hold" => Some(*at),
            [Click::Province(at), ..] if dislodged.contains(at) => Some(*at),
            _ => None,
        });
        units.collect()
    }

    /// The provinces of the units that have an order.
    pub fn ordered(&self, scene: &Scene) -> BTreeSet<ProvinceId> {
        let is_weapon = |at: ProvinceId| {
            scene.tokens.iter().any(|token| {
                let weapon = matches!(token.icon, Icon::Unit(UnitKind::Missile | UnitKind::Nuke));
                weapon && token.stance == Stance::Standing && token.place.province == at
            })
        };
        let units = self.marks().filter_map(|mark| match mark {
            Mark::Hold { at } | Mark::Remove { at } => Some(at.province),
            Mark::Move { from, .. } | Mark::Retreat { from, .. } => Some(from.province),
            Mark::Support { by, .. } | Mark::Convoy { by, .. } => Some(by.province),
            Mark::Flight { from, .. } if is_weapon(*from) => Some(*from),
            _ => None,
        });
        units.collect()
    }
}
