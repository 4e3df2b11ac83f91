//! What orders do: actions, battles, retreats, nukes and mutants.

use brink_judge::Piece;
use brink_maps::{Place, ProvinceId, Unit};
use brink_protocol::games::risk::{Action, Brood, Contamination, Prompt};
use brink_protocol::{SeatId, Viewer};

use super::event::{Event, Obstacle, attacker_wins};
use super::ground::Ground;
use super::order::Order;
use super::state::{Pending, Retreat, State};

const MUTANTS: u8 = 3;

/// A state that is being changed, and what has happened so far.
pub(super) struct Play<'a> {
    pub state: &'a mut State,
    pub events: Vec<Event>,
}

impl Play<'_> {
    /// Carries out a legal order.
    pub fn obey(&mut self, seat: SeatId, order: &Order) {
        let prompt = self.state.prompt();
        match *order {
            Order::Act(ref action) => self.propose(action.clone()),
            Order::Nuke(at) => self.nuke(seat, at),
            Order::Answer(_) if matches!(prompt, Prompt::Mutants { .. }) => {
                self.state.broods.remove(0);
            }
            Order::Answer(yes) => self.answer(seat, yes),
            Order::Retreat { to, .. } => self.retreat(Some(to)),
            Order::Mutant(unit) => self.place_mutant(unit),
            Order::Build(unit) => self.build(unit),
            Order::BuildNuke(power) => self.build_nuke(seat, power),
            Order::Disband(unit) => self.disband(unit, false),
            Order::Pass if matches!(prompt, Prompt::Window { .. }) => self.state.passed.push(seat),
            Order::Pass => self.default(),
            Order::AlwaysPass(on) => {
                let player = &mut self.state.players[seat.index()];
                player.always_passes = on;
                player.switches_left -= u8::from(on);
                // An open window never gains a seat to wait for.
                self.state.passed.extend(matches!(prompt, Prompt::Window { .. }).then_some(seat));
                self.events.push(Event::AlwaysPasses { seat, on });
            }
        }
    }

    /// Gives the open go or prompt its default.
    pub fn default(&mut self) {
        match self.state.prompt() {
            Prompt::Go(_) => self.next_turn(),
            Prompt::Help(seat) => self.answer(seat, false),
            Prompt::Window { waiting } => self.state.passed.extend(waiting),
            Prompt::Retreat(_) => self.retreat(None),
            Prompt::Mutants { brood, .. } => {
                for _ in 0..brood.left {
                    let room = Ground::of(&self.state.view(Viewer::Public)).room_for(brood);
                    room.into_iter().take(1).for_each(|unit| self.place_mutant(unit));
                }
            }
            Prompt::Builds(seat) => {
                self.remove_unsupplied(Some(seat));
                self.next_turn();
            }
            Prompt::Over => {}
        }
    }

    fn propose(&mut self, action: Action) {
        let Some(Piece { owner: Some(power), .. }) = self.state.piece(action.unit.province())
        else {
            return;
        };
        let to_ask = Ground::of(&self.state.view(Viewer::Public)).other_players(&action);
        self.state.passed.clear();
        self.state.pending = Some(Pending { power, action, to_ask, announced: false });
    }

    /// Ruling 3. After a no, the mover is free to think again, with nothing used up.
    fn answer(&mut self, helper: SeatId, yes: bool) {
        self.events.push(Event::Answered { helper, yes });
        match &mut self.state.pending {
            Some(pending) if yes => {
                pending.to_ask.retain(|&seat| seat != helper);
                pending.announced = false;
            }
            _ => {
                self.state.requests_left = self.state.requests_left.saturating_sub(1);
                self.call_off(Obstacle::HelpRefused);
            }
        }
    }

    fn call_off(&mut self, why: Obstacle) {
        if let Some(Pending { power, action, .. }) = self.state.pending.take() {
            self.events.push(Event::CalledOff { power, action, why });
        }
    }

    /// Ruling 2: all who take part are used up, win or lose.
    pub fn carry_out(&mut self) {
        let Some(Pending { power, action, .. }) = self.state.pending.take() else { return };
        let (from, to) = (action.unit.province(), action.to.province);
        let arrived = Piece::new(power, Unit { place: action.to, ..action.unit });
        self.state.used.extend(action.helpers().chain([from]));
        if let Some(defender) = self.state.piece(to) {
            let dice: Vec<u8> = (0..=action.with.len()).map(|_| self.state.cup.roll()).collect();
            let against = self.state.cup.roll();
            let wins = attacker_wins(&dice, against);
            self.events.push(Event::Battle { power, action, defender, dice, against });
            if let Some((piece, used)) = wins.then(|| self.state.lift(to)).flatten() {
                self.state.lift(from);
                self.state.put(arrived, true);
                match self.state.seat_of(piece.owner) {
                    Some(_) => {
                        self.state.retreat = Some(Retreat { piece, attacked_from: from, used })
                    }
                    None => self.events.push(Event::Destroyed(piece)),
                }
            }
        } else if let Some(contamination) = self.state.contamination.remove(&to) {
            self.state.lift(from);
            let left = (contamination == Contamination::Full).then_some(Contamination::Half);
            self.state.contamination.extend(left.map(|half| (to, half)));
            self.state.stockpile += u8::from(left.is_none());
            self.events.push(Event::Cleaned { power, action, left });
        } else {
            self.state.lift(from);
            self.state.put(arrived, true);
            self.events.push(Event::Moved { power, action });
        }
    }

    /// Retreats to the place chosen, or else the default; with nowhere to go the unit is lost.
    pub fn retreat(&mut self, chosen: Option<Place>) {
        let Some(retreat @ Retreat { piece, used, .. }) = self.state.retreat.take() else { return };
        self.events.push(match chosen.or(self.state.retreats(retreat).first().copied()) {
            Some(to) => {
                self.state.put(Piece { unit: Unit { place: to, ..piece.unit }, ..piece }, used);
                Event::Retreated { piece, to }
            }
            None => Event::Destroyed(piece),
        });
    }

    /// Ruling 9. Whatever prompt was open is asked again.
    fn nuke(&mut self, by: SeatId, at: ProvinceId) {
        let state = &mut *self.state;
        state.players[by.index()].nukes -= 1;
        let old = state.contamination.insert(at, Contamination::Full);
        state.stockpile += u8::from(old.is_some());
        if state.board.map()[at].centre && old.is_none() {
            state.board.owners.remove(&at);
            state.board.last_upheaval = state.board.phase.year();
        }
        state.passed.clear();
        state.serial += 1;
        let victim = state.lift(at).map(|(piece, _)| piece);
        self.events.push(Event::Nuked { by, at, victim });
        if let Some(power) =
            victim.and_then(|it| it.owner).filter(|&it| state.seat_of(it).is_some())
        {
            let roll = state.cup.roll();
            state.broods.extend((roll == 6).then_some(Brood { power, from: at, left: MUTANTS }));
            self.events.push(Event::MutantRoll { power, at, roll });
        }
        if let Some(why) = self.strike_from_action(at) {
            self.call_off(why);
        }
    }

    /// Ruling 8: what a nuke on a region does to the pending action.
    fn strike_from_action(&mut self, at: ProvinceId) -> Option<Obstacle> {
        let view = self.state.view(Viewer::Public);
        let (ground, pending) = (Ground::of(&view), self.state.pending.as_mut()?);
        let action = &mut pending.action;
        let (from, to) = (action.unit.province(), action.to.province);
        if at == from || at == to {
            return Some(if at == from { Obstacle::MoverNuked } else { Obstacle::TargetNuked });
        }
        if action.via.contains(&at) {
            let may_carry = |sea: &ProvinceId| {
                let own = ground.player_at(*sea) == ground.player_at(from);
                action.via.contains(sea) || (own && !action.with.contains(sea))
            };
            let fleets: Vec<ProvinceId> = ground.carriers().filter(may_carry).collect();
            let Some(route) = ground.route(from, to, &fleets) else {
                return Some(Obstacle::ConvoyNuked);
            };
            action.via = route;
        }
        action.with.retain(|&supporter| supporter != at);
        let (needed, asking) = (ground.other_players(action), pending.to_ask.first().copied());
        pending.to_ask.retain(|seat| needed.contains(seat));
        pending.announced &= asking == pending.to_ask.first().copied();
        None
    }

    fn place_mutant(&mut self, unit: Unit) {
        let Some(brood) = self.state.broods.first_mut() else { return };
        brood.left -= 1;
        let piece = Piece::new(brood.power, unit);
        self.state.put(piece, false);
        self.events.push(Event::MutantPlaced(piece));
        if self.state.pending.as_ref().is_some_and(|it| it.action.to.province == unit.province()) {
            self.call_off(Obstacle::MutantsInTheWay);
        }
    }
}
