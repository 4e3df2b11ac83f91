//! The news at a table that wants an answer, in strips above the board.

use brink_protocol::version::Feature;
use brink_protocol::{Motion, Request, Role, SeatId, Stage, Viewer};
use egui::Ui;

use super::seen::Seen;
use super::{clock, votes};
use crate::model::ServerContext;
use crate::ui::bar::{banner, line, strip};
use crate::ui::{layout, theme, window, wording};

pub(super) fn show(ui: &mut Ui, server: &mut ServerContext, seen: Seen, ignored: &mut Vec<Motion>) {
    let palette = theme::palette(ui);
    let Seen { id, info, open, .. } = seen;
    eyes(ui, server, seen);
    if info.stage == Stage::Finished {
        let invited = open.seat().is_some() && info.rematch.is_some();
        if invited
            && banner(ui, "A rematch is open.", palette.success, &["Join the rematch"]).is_some()
        {
            seen.rematch(server);
        }
        return;
    }

    let (pinned, read) = (&open.room.announcement, egui::Id::unique(("announcement read", id)));
    if !pinned.is_empty() && ui.data(|data| data.get_temp::<String>(read)).as_ref() != Some(pinned)
    {
        let master = open.role() == Role::GameMaster;
        match banner(
            ui,
            &format!("Game master: {pinned}"),
            palette.info,
            &[if master { "Take it down" } else { "Got it" }],
        ) {
            Some(_) if master => server.call(id, Request::Announce { text: String::new() }),
            Some(_) => ui.data_mut(|data| {
                data.insert_temp(read, pinned.clone());
            }),
            None => {}
        }
    }
    if let Some(pause) = &info.pause {
        let words = format!(
            "{} Play resumes by {}.",
            pause.reason,
            wording::moment(pause.until, server.now)
        );
        let master = open.role() == Role::GameMaster;
        let voter = votes::may_vote(seen) && !votes::has_voted(seen, Motion::Resume);
        let label = if master { Some("Resume") } else { voter.then_some("Vote to resume") };
        match banner(ui, &words, palette.warning, label.as_slice()) {
            Some(_) if master => votes::decree(server, seen, Motion::Resume),
            Some(_) => votes::cast(server, seen, Motion::Resume, true),
            None => {}
        }
    }

    let minded =
        open.seat().and_then(|seat| info.seats.get(seat.index())).is_some_and(|it| it.minded);
    let words = "A bot is minding your seat, and a replacement may ask for it.";
    if minded && banner(ui, words, palette.danger, &["Take my seat back"]).is_some() {
        server.call(id, Request::Join { password: None });
    }
    seat_offers(ui, server, seen);

    let tallies = open.turn.as_ref().map_or(&[][..], |turn| &turn.votes);
    ignored.retain(|&motion| tallies.iter().any(|tally| tally.motion == motion));
    let mut open_votes = tallies.iter().filter(|tally| {
        let answered = ignored.contains(&tally.motion) || votes::has_voted(seen, tally.motion);
        votes::may_vote(seen) && !answered && votes::concerns(seen, tally.motion)
    });
    if let Some(tally) = open_votes.find(|tally| tally.motion != Motion::Resume) {
        let movers = wording::seat_names(info, tally.yes.iter().copied());
        let mut words =
            format!("A vote: {}. In favour: {movers}.", votes::words(info, tally.motion));
        if !tally.no.is_empty() {
            let refusers = tally.no.iter().map(|&it| wording::seat_name(info, it).to_owned());
            words += &format!(" Refused by {}.", wording::listed(refusers, 3, "and"));
        }
        let answer = banner(ui, &words, palette.accent, &["Agree", "Not now"]);
        let by_standings =
            tally.motion == Motion::Draw && server.model.has(Feature::EndOnStandings);
        if by_standings && !tally.no.is_empty() {
            let words =
                "Only bots have refused. If every person agrees, the game ends on the standings.";
            banner(ui, words, palette.accent, &[]);
        }
        match answer {
            Some(0) => votes::cast(server, seen, tally.motion, true),
            Some(_) => ignored.push(tally.motion),
            None => {}
        }
    }
}

/// Asking for a minded seat, and the host's answer.
fn seat_offers(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let (Seen { id, info, open, .. }, colour) = (seen, theme::palette(ui).info);
    let Some(you) = &open.you else { return };
    if let Some(applicant) = you.applicants.first() {
        let who = applicant.profile.as_ref().map_or("Someone".to_owned(), |profile| {
            format!("{} ({})", profile.name, wording::record(profile))
        });
        let words = format!(
            "{who} asks to take over {}, and would see all that it sees.",
            wording::seat_name(info, applicant.seat)
        );
        if let Some(button) = banner(ui, &words, colour, &["Approve", "Decline"]) {
            server.call(id, Request::Approve { applicant: applicant.number, yes: button == 0 });
        }
    }
    if let Some(seat) = you.applied {
        let words =
            format!("You have asked for {}. The host decides.", wording::seat_name(info, seat));
        if banner(ui, &words, colour, &["Withdraw"]).is_some() {
            server.call(id, Request::Leave {});
        }
    } else if you.role == Role::Spectator {
        let mut seats = SeatId::all(info.seats.len()).zip(&info.seats);
        let Some((seat, offer)) = seats.find(|(_, seat)| seen.is_open(seat)) else {
            return;
        };
        let words = format!(
            "{} {}.",
            offer.title.name,
            if offer.minded { "needs a player" } else { "is a bot's, and open to a latecomer" }
        );
        if banner(ui, &words, colour, &["Ask for the seat"]).is_some() {
            super::running::ask_for_seat(server, seen, seat);
        }
    }
}

/// Whose eyes to look through, where there is a choice.
fn eyes(ui: &mut Ui, server: &ServerContext, seen: Seen) {
    let Seen { id, info, open, .. } = seen;
    let over = info.stage == Stage::Finished;
    let offered = match open.role() {
        Role::Spectator => over || seen.settings.feed_everything,
        Role::GameMaster => over,
        Role::Player(_) => over && server.model.has(Feature::Evenings),
        Role::Guest(_) => false,
    };
    if !offered {
        return;
    }
    let colour = theme::palette(ui).info;
    let words = if over {
        "The game is over, and its secrets are open.".into()
    } else {
        clock::delay(seen.settings).1
    };
    let mut eyes = open.eyes.unwrap_or(if over { Viewer::Everything } else { Viewer::Public });
    let general = [(Viewer::Public, "What all players know"), (Viewer::Everything, "Every secret")];
    let seats = wording::seats_by_name(info).into_iter();
    let seats = seats.map(|it| (Viewer::Seat(it), wording::seat_name(info, it)));
    let choices = general.into_iter().chain(seats).map(|(viewer, name)| (viewer, name.to_owned()));
    let changed = strip(ui, "eyes", colour, |ui| {
        line(ui, theme::body(words, colour), false, |ui| {
            let changed = layout::pick(ui, "Whose eyes", &mut eyes, choices);
            if !window::upright(ui) {
                ui.label("See");
            }
            changed
        })
    });
    if changed || (over && open.eyes.is_none()) {
        server.remote.open(id, None, Some(eyes));
    }
}
