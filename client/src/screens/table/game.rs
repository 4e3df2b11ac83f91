//! A game under way or finished: the play screen, with the talk, deals and votes round it.

use brink_protocol::version::Feature;
use brink_protocol::{
    Audience, DecisionId, Frame, Motion, Pact, Request, Role, SeatId, Stage, Subject,
};
use egui::{Panel, Ui};

use super::chat::Chat;
use super::quoted::Use;
use super::saving::{self, Export, Wanted};
use super::seen::Seen;
use super::sharing::Sharing;
use super::timeline::Timeline;
use super::{CHAT, TABLE, banners, clock, conversations, deals, notes, running};
use crate::model::{
    Channel, Command, Company, Page, PlayCommand, PlayModel, ServerContext, SideTab, Word,
};
use crate::play::PlayScreen;
use crate::screens::{NewTableForm, invite};
use crate::ui::bar::{self, Bar};
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

const DEALS: &str = "Deals";
const NOTES: &str = "Notes";

const REMATCH: &str = "Rematch";
const ANOTHER: &str = "Another game";
const PLAY_AGAIN: &str = "Play again";
const REPLAY: &str = "Replay";
const EXPORT: &str = "Export";

/// How many steps before the one shown are fetched, for the running log and for stepping back.
const LOOK_BACK: u32 = 12;
const TALK_WIDTH: f32 = 300.0;
/// From this width, the talk starts open beside the board.
const ROOM_FOR_TALK: f32 = 1300.0;

#[derive(Default)]
pub(super) struct Game {
    play: PlayScreen,
    offer: deals::Form,
    timeline: Timeline,
    export: Option<Export>,
    /// An animation waits for the earlier steps.
    filming: bool,
    sharing: Option<Sharing>,
    rematch: Option<NewTableForm>,
    /// Whether the talk is beside the board, once the player has said.
    talk_open: Option<bool>,
    /// The reaction window that has been asked to wait.
    aimed: Option<DecisionId>,
    /// The votes whose banners the player has put away.
    ignored: Vec<Motion>,
}

impl Game {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bar: &mut Bar,
        server: &mut ServerContext,
        (seen, now): (Seen, &Frame),
        chat: &mut Chat,
    ) {
        let Seen { id, info, open, .. } = seen;
        self.export.take_if(|export| export.advance(server, seen));
        if self.choose_rematch(ui, server, seen) {
            return;
        }
        let step = self.timeline.step(now.step);
        let ahead = if step < now.step { LOOK_BACK } else { 0 };
        server.remote.fetch_frames(id, step.saturating_sub(LOOK_BACK)..step + 1 + ahead);
        // Until a step arrives, the nearest later one stands in.
        let frame = open.frames.iter().find(|frame| frame.step >= step).unwrap_or(now);
        let present = frame.step == now.step;

        self.timeline.stepper(&mut bar.middle, now.step, frame, |ui| clock::show(ui, server, seen));
        let history = PlayModel {
            recent: &open.frames,
            seat: open.seat(),
            ..PlayModel::watching(info, frame)
        };
        bar.right.iter_mut().for_each(|right| self.save_menu(right, server, seen, &history));
        banners::show(ui, server, seen, &mut self.ignored);
        let is_leaping = step < now.step
            && self.timeline.scrubber(ui, &history, now.step, "Back to the present");
        if is_leaping || self.filming {
            server.remote.fetch_frames(id, 0..now.step);
        }
        if self.filming && open.frames.len() > now.step as usize {
            self.filming = false;
            server.queue(Command::Film(Box::new(info.clone()), open.frames.to_vec()));
        }

        let deadline = open.turn.as_ref().and_then(|turn| turn.deadline);
        let (shown, pacts) = (Timeline::table_at(info, present), deals::all(server, seen));
        let plain = open.seat().map(|seat| pacts.iter().flat_map(move |it| it.as_deals_of(seat)));
        let plain: Vec<_> = plain.into_iter().flatten().collect();
        let model = PlayModel {
            recent: &open.frames,
            // A game master's is newer than the board.
            turn: open.turn.as_ref().filter(|_| present && open.seat().is_some()),
            seat: open.seat(),
            draft: if present { &open.draft.orders } else { &[] },
            saved: open.draft.saved(),
            refusal: open.draft.refusal.as_deref().filter(|_| present),
            ready: open.draft.ready,
            deals: &plain,
            time_left: deadline.map(|deadline| deadline.since(server.now)),
            read_only: !present || open.seat().is_none(),
            end_buttons: end_buttons(server, seen),
            ..PlayModel::watching(&shown, frame)
        };
        let (commands, words) = self.board(ui, server, (seen, &model, &pacts), chat);
        words.into_iter().for_each(|word| self.hear(ui, word, server, seen, chat));
        for command in commands {
            match command {
                PlayCommand::ShowStep(step) => self.timeline.go(ui, step, now.step),
                PlayCommand::FetchHistory => server.remote.fetch_frames(id, 0..now.step),
                command => self.carry_out(command, server, seen),
            }
        }
        match chat.quoted.wanted.take().inspect(|_| ui.request_repaint()) {
            Some(Use::Take(orders)) => {
                self.timeline = Timeline::default();
                self.play.take_orders(orders);
            }
            Some(Use::Show(step, plan)) => {
                open.frame_at(step).inspect(|frame| self.play.show_plan(&model, frame, &plan));
            }
            None => {}
        }
        self.sharing.take_if(|sharing| !sharing.show(ui, server, seen, &chat.notes));
        chat.notes.tend(ui, server, seen);
    }

    fn save_menu(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        model: &PlayModel,
    ) {
        let (link, time) = (invite::text(server, &server.link.to_table(seen.id)), server.now);
        let site = wording::site(server.link).filter(|_| server.has_a_club());
        let wanted = saving::menu(ui, model, server.commands, |ui, commands| {
            if saving::server_items(ui, seen, (&link, site), time, commands) {
                self.export = Some(Export::default());
            }
        });
        match wanted {
            Some(Wanted::Film) => self.filming = true,
            Some(Wanted::Broadcast) => server.go(Page::Broadcast(Channel::Table(seen.id))),
            None => {}
        }
    }

    /// The form for a rematch of another game. Says whether it is up.
    fn choose_rematch(&mut self, ui: &mut Ui, server: &mut ServerContext, seen: Seen) -> bool {
        self.rematch.take_if(|_| seen.info.rematch.is_some());
        let Some(form) = &mut self.rematch else { return false };
        let words = "The same people, another game. The evening's score carries on.";
        let cancelled = bar::banner(ui, words, theme::palette(ui).info, &["Cancel"]).is_some();
        form.show(ui, server, false);
        self.rematch.take_if(|_| cancelled);
        true
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        (seen, model, pacts): (Seen, &PlayModel, &[Pact]),
        chat: &mut Chat,
    ) -> (Vec<PlayCommand>, Vec<Word>) {
        let has_company =
            !server.solo() || SeatId::all(seen.info.seats.len()).any(|it| seen.bot_talks(it));
        let (talks, compact) = (has_company, window::compact(ui));
        let beside =
            talks && !compact && self.talk_open.unwrap_or(ui.available_width() >= ROOM_FOR_TALK);
        // On a phone the talk is drawn within the pass, so it is a pass behind.
        let mut pointed = std::mem::take(&mut chat.quoted.pointed);
        if beside {
            self.talk_beside(ui, server, seen, chat);
            pointed = std::mem::take(&mut chat.quoted.pointed);
        }
        let mut unread = seen.open.chat.iter().filter(|message| message.unread);
        let tabs = [
            (CHAT, (talks && !beside).then(|| unread.clone().count())),
            (NOTES, (!talks && notes::are_kept(server, seen)).then_some(0)),
            (DEALS, deals::waiting(seen, pacts)),
            (TABLE, Some(0)),
        ];
        let tabs =
            tabs.into_iter().filter_map(|(name, badge)| Some(SideTab { name, badge: badge? }));
        let latest = unread.rfind(|it| it.author.is_some()).filter(|_| talks && !beside);
        let latest = latest.and_then(|it| {
            Some(format!("{}: {}", it.author.as_ref()?, it.text.replace('\n', " ")))
        });
        let (sketch, picking) = (self.offer.sketch.take(), self.offer.picking());
        let kept = chat.notes.text(seen, &Subject::Sandbox).to_owned();
        let company = Company {
            pacts,
            sketch: sketch.as_ref().filter(|_| picking.is_none()),
            scores: &seen.open.scores,
            aside: (!compact).then_some(CHAT),
            pointed: &pointed,
            picking: picking.as_ref(),
            unread: latest.as_deref(),
            listening: talks
                && seen.seated()
                && conversations::silence(seen, &Audience::Table).is_none(),
            kept: &kept,
        };
        let said =
            self.play.show_in(company, ui, model, &tabs.collect::<Vec<_>>(), |ui, tab| match tab {
                DEALS => deals::show(ui, server, seen, &mut self.offer),
                CHAT => chat.show(ui, server, seen),
                NOTES => chat.notes.show(ui, seen),
                _ => running::show(ui, server, seen),
            });
        let is_stale =
            sketch != self.offer.sketch || picking.is_some() != self.offer.picking().is_some();
        if is_stale || (!beside && pointed != chat.quoted.pointed) {
            ui.request_repaint();
        }
        said
    }

    fn talk_beside(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        chat: &mut Chat,
    ) {
        let column = Panel::left("talk").exact_size(TALK_WIDTH).resizable(false);
        column.frame(theme::panel(ui).inner_margin(egui::Margin::symmetric(12, 6))).show(
            ui,
            |ui| {
                let title = |ui: &mut Ui| drop(ui.label(theme::overline(ui, CHAT)));
                let hide = |ui: &mut Ui| {
                    ui.add(theme::quiet_button(ui, "×")).accessible_name("Hide the chat")
                };
                if layout::row(ui, size::CONTROL, title, hide).clicked() {
                    self.talk_open = Some(false);
                }
                chat.show(ui, server, seen);
            },
        );
    }

    fn hear(&mut self, ui: &Ui, word: Word, server: &ServerContext, seen: Seen, chat: &mut Chat) {
        match word {
            Word::OpenTalk => {
                chat.turn_to_unread(seen);
                match window::compact(ui) {
                    true => self.play.open_tab(CHAT),
                    false => self.talk_open = Some(true),
                }
            }
            Word::Picked(province) if self.offer.pick(province) => self.play.open_tab(DEALS),
            Word::Share(plan) => self.sharing = Some(Sharing { plan, to: None }),
            Word::Keep(script) if notes::are_kept(server, seen) => {
                chat.notes.set(ui, Subject::Sandbox, script);
            }
            Word::Aiming if server.model.has(Feature::Aiming) => {
                let decision = seen.open.turn.as_ref().map(|turn| turn.decision);
                if let Some(decision) = decision.filter(|&it| self.aimed.replace(it) != Some(it)) {
                    // The clock shows whether it was granted.
                    server.remote.call(Some(seen.id), Request::TakeAim { decision });
                }
            }
            _ => {}
        }
    }

    fn carry_out(&mut self, command: PlayCommand, server: &mut ServerContext, seen: Seen) {
        let (remote, id) = (server.remote, seen.id);
        match (command, seen.open.turn.as_ref().map(|turn| turn.decision)) {
            // A change of mind takes back "ready", so that half of it is never adjudicated early.
            (PlayCommand::SetDraft(orders), Some(it)) => remote.set_orders(id, it, orders, false),
            (PlayCommand::SetReady(ready), Some(it)) => remote.set_ready(id, it, ready),
            (PlayCommand::ActNow(order), Some(it)) => drop(remote.act(id, it, order)),
            (PlayCommand::EndButton(REPLAY), _) => self.timeline = Timeline::from_the_start(),
            (PlayCommand::EndButton(EXPORT), _) => self.export = Some(Export::default()),
            (PlayCommand::EndButton(PLAY_AGAIN), _) => server.go(Page::AgainstBots),
            (PlayCommand::EndButton(ANOTHER), _) => {
                self.rematch = Some(NewTableForm::after(seen.info, seen.after_rematch()));
            }
            (PlayCommand::EndButton(_), _) => seen.rematch(server),
            _ => server.queue(Command::Complain("There is nothing to order now".to_owned())),
        }
    }
}

fn end_buttons(server: &ServerContext, seen: Seen) -> &'static [&'static str] {
    let is_open = seen.info.stage == Stage::Finished && seen.info.rematch.is_none();
    match seen.open.role() {
        _ if server.solo() => &[PLAY_AGAIN, REPLAY, EXPORT],
        Role::Spectator | Role::Guest(_) => &[REPLAY, EXPORT],
        _ if is_open && server.model.has(Feature::Evenings) => &[REMATCH, ANOTHER, REPLAY, EXPORT],
        _ => &[REMATCH, REPLAY, EXPORT],
    }
}
