//! What follows by itself: the next prompt, the next go, the count, the builds and the end.

use brink_judge::Piece;
use brink_maps::{PowerId, Season, Unit};
use brink_protocol::games::risk::Prompt;
use brink_protocol::{EndingKind, SeatId, Viewer};

use super::event::Event;
use super::ground::Ground;
use super::play::Play;
use super::state::{CENTRES_TO_WIN, REQUESTS_A_GO, SWITCHES_A_SEASON};
use crate::board::{Board, BoardEvent};

impl Play<'_> {
    /// Moves on until somebody has a real choice, or the game is over.
    pub fn settle(&mut self) {
        loop {
            self.eliminate();
            let view = self.state.view(Viewer::Public);
            let ground = Ground::of(&view);
            let attack = view.action.as_ref().map(|it| ground.piece(it.to.province).is_some());
            match &view.prompt {
                &Prompt::Mutants { brood, .. }
                    if brood.left == 0 || ground.room_for(brood).is_empty() =>
                {
                    self.state.broods.remove(0);
                }
                Prompt::Retreat(_)
                    if view.board.dislodged.iter().all(|it| it.retreats.len() < 2) =>
                {
                    self.retreat(None);
                }
                Prompt::Window { .. } if attack == Some(false) => self.carry_out(),
                Prompt::Help(_) | Prompt::Window { .. } if self.announce() => {}
                Prompt::Window { waiting } if waiting.is_empty() && attack.is_some() => {
                    self.carry_out()
                }
                Prompt::Window { waiting } if waiting.is_empty() => self.count_centres(),
                &Prompt::Go(seat) if !self.can_go(seat) => self.next_turn(),
                &Prompt::Builds(seat) if !ground.has_adjustments(seat) => self.next_turn(),
                _ => return,
            }
        }
    }

    /// Reports the pending request or attack, unless that has been done.
    fn announce(&mut self) -> bool {
        let Some(pending) = self.state.pending.as_mut().filter(|it| !it.announced) else {
            return false;
        };
        pending.announced = true;
        let (power, action) = (pending.power, pending.action.clone());
        self.events.push(match pending.to_ask.first() {
            Some(&helper) => Event::Asked { power, action, helper },
            None => Event::Declared { power, action },
        });
        true
    }

    /// A player whose units are all used may still nuke one of them, and move its mutants.
    fn can_go(&self, seat: SeatId) -> bool {
        let state = &*self.state;
        let mut own = state.board.pieces.iter().filter(|it| state.seat_of(it.owner) == Some(seat));
        own.any(|piece| {
            state.players[seat.index()].nukes > 0 || !state.used.contains(&piece.province())
        })
    }

    pub fn next_turn(&mut self) {
        let state = &mut *self.state;
        state.turn += 1;
        state.requests_left = REQUESTS_A_GO;
        state.passed.clear();
        if state.turn < state.order.len() {
            return self.begin_turn();
        }
        match state.board.phase.season() {
            Season::Fall if state.prompt().awaited().is_empty() => {}
            Season::Fall => self.events.push(Event::LastChance),
            Season::Spring => self.next_season(),
            Season::Winter => {
                self.remove_unsupplied(None);
                self.next_season();
            }
        }
    }

    fn begin_turn(&mut self) {
        let seat = self.state.order[self.state.turn];
        if !self.state.is_winter() && self.can_go(seat) {
            self.events.push(Event::GoBegan(seat));
        }
    }

    fn next_season(&mut self) {
        self.on_board(Board::next_season);
        let state = &mut *self.state;
        state.turn = 0;
        state.used.clear();
        state.nukes_built.clear();
        state.players.iter_mut().for_each(|player| player.switches_left = SWITCHES_A_SEASON);
        // Rulings 1 and 12: the start shifts for each season of moves; builds keep the fall's order.
        if !state.is_winter() {
            let survivors = state.board.survivors();
            let next = state.order[1..].iter().position(|seat| survivors.contains(seat));
            state.order.rotate_left(next.map_or(0, |skipped| skipped + 1));
        }
        self.events.push(Event::Season(state.board.phase));
        self.begin_turn();
    }

    fn count_centres(&mut self) {
        self.on_board(Board::take_centres);
        self.eliminate();
        let contenders = self.state.contenders();
        self.state.board.end_if_won(&contenders, CENTRES_TO_WIN.into());
        self.state.board.end_if_out_of_time(contenders);
        if self.state.board.ending.is_none() {
            self.next_season();
        }
    }

    /// Takes a step that all map games share, and reports it as this game's.
    fn on_board(&mut self, step: fn(&mut Board, &mut Vec<BoardEvent>)) {
        let mut news = Vec::new();
        step(&mut self.state.board, &mut news);
        self.events.extend(news.into_iter().filter_map(|event| match event {
            BoardEvent::Captured { centre, by, from } => {
                Some(Event::Captured { power: by, centre, from })
            }
            BoardEvent::Joined { power, seat } => Some(Event::Joined { power, seat }),
            _ => None,
        }));
    }

    pub fn build(&mut self, unit: Unit) {
        let piece = Piece { owner: self.state.board.owners.get(&unit.province()).copied(), unit };
        self.state.put(piece, false);
        self.events.push(Event::Built(piece));
    }

    pub fn build_nuke(&mut self, seat: SeatId, power: PowerId) {
        self.state.stockpile -= 1;
        self.state.players[seat.index()].nukes += 1;
        *self.state.nukes_built.entry(power).or_default() += 1;
        self.events.push(Event::BuiltNuke(power));
    }

    pub fn disband(&mut self, unit: Unit, by_default: bool) {
        let lifted = self.state.lift(unit.province());
        self.events.extend(lifted.map(|(piece, _)| Event::Disbanded { piece, by_default }));
    }

    /// The default removals of a seat's powers, or with no seat of the unplayed ones.
    pub fn remove_unsupplied(&mut self, seat: Option<SeatId>) {
        let view = self.state.view(Viewer::Public);
        let ground = Ground::of(&view);
        for power in view.board.powers.iter().filter(|power| power.seat == seat) {
            let allowance = ground.allowance(power.id);
            for unit in
                allowance.default_removals(ground.map).into_iter().take(allowance.removals_due())
            {
                self.disband(unit, true);
            }
        }
    }

    /// A power is out once it has no unit and no home centre, and its player no nuke.
    fn eliminate(&mut self) {
        let state = &mut *self.state;
        if state.board.ending.is_some() {
            return;
        }
        for power in state.board.powers() {
            let home = &state.board.map()[power].centres;
            let survives = state.board.units(power).next().is_some()
                || state.board.centres(power).any(|centre| home.contains(&centre))
                || state.seat_of(power).is_some_and(|seat| state.players[seat.index()].nukes > 0)
                || state.retreat.is_some_and(|retreat| retreat.piece.owner == Some(power))
                || state.broods.iter().any(|brood| brood.power == power);
            if !survives && state.board.eliminated.insert(power) {
                state.board.owners.retain(|_, owner| *owner != power);
                self.events.push(Event::Eliminated(power));
            }
        }
        if state.broods.is_empty() && state.retreat.is_none() {
            self.end_if_alone();
        }
    }

    /// Ruling 13.
    fn end_if_alone(&mut self) {
        let contenders = self.state.contenders();
        let board = &mut self.state.board;
        match board.survivors()[..] {
            [] => board.finish(EndingKind::Nobody, Vec::new(), "No player survives.".into()),
            [last] => {
                let name = board.seating.name(board.map(), last);
                if contenders.contains(&last) {
                    board.finish(
                        EndingKind::Victory,
                        vec![last],
                        format!("{name} alone survives."),
                    );
                } else {
                    let reason = format!("{name} alone survives, with nothing but nukes.");
                    board.finish(EndingKind::Nobody, Vec::new(), reason);
                }
            }
            _ => {}
        }
    }
}
