//! A table with no server: the play screen on a real game, with its commands carried out at once.

use brink::play::{PlayCommand, PlayModel, PlayScreen, SideTab};
use brink_bots::Level;
use brink_protocol::{
    Clock, DecisionId, Frame, Occupant, Options, Report, Seat, SeatId, Stage, TableId, TableInfo,
    Time, Turn, Viewer,
};
use brink_rules::{Position, Rules, Seeds, Setup, Step, StoredOrder, Timing};

pub struct Rehearsal {
    pub table: TableInfo,
    pub frames: Vec<Frame>,
    pub draft: Vec<String>,
    /// Every command that the screen has given.
    pub commands: Vec<PlayCommand>,
    pub read_only: bool,
    /// Whether the latest frame has come without its turn.
    pub turn_lags: bool,
    /// Who plays the other seats. With none they give no orders.
    pub bots: Option<Level>,
    pub seat: SeatId,
    pub position: Position,
    rules: &'static dyn Rules,
    screen: PlayScreen,
}

impl Rehearsal {
    /// The opening position, seen from the seat whose name starts with `seat`.
    pub fn new(game: &str, options: &[&str], seat: &str) -> Self {
        let rules = brink_rules::by_id(game).unwrap();
        let options = Options::parse(options).unwrap();
        let players = rules.info().usual_players;
        let occupant = Some(Occupant::Bot { level: "greedy".into() });
        let seats: Vec<Seat> = (rules.seats(&options, players).unwrap().into_iter())
            .map(|title| Seat {
                title,
                occupant: occupant.clone(),
                minded: false,
                eliminated: false,
            })
            .collect();
        let seat = seats.iter().position(|it| it.title.name.starts_with(seat)).unwrap();
        let setup = Setup { options: options.clone(), players, seeds: Seeds::from_number(1) };
        let table = TableInfo {
            id: TableId::derive(game.as_bytes()),
            name: "Rehearsal".into(),
            game: game.into(),
            options,
            has_password: false,
            has_game_master: false,
            stage: Stage::Playing,
            guests: Vec::new(),
            seats,
            pause: None,
            ending: None,
            rematch: None,
        };
        let mut rehearsal = Self {
            table,
            frames: Vec::new(),
            draft: Vec::new(),
            commands: Vec::new(),
            read_only: false,
            turn_lags: false,
            bots: None,
            seat: SeatId(seat as u8),
            position: rules.start(&setup).unwrap(),
            rules,
            screen: PlayScreen::default(),
        };
        rehearsal.record(Report::default());
        rehearsal
    }

    pub fn frame(&self) -> &Frame {
        self.frames.last().unwrap()
    }

    /// Resolves a phase. Each order goes to whichever seat may give it, and bots or silence
    /// stand in for the seats that have none.
    pub fn resolve(&mut self, lines: &[&str]) {
        let mut orders = Vec::new();
        for seat in SeatId::all(self.table.seats.len()) {
            let view = self.position.view(Viewer::Seat(seat));
            let lines: Vec<String> = lines.iter().map(ToString::to_string).collect();
            let mut own = self.rules.review(&view, &lines).unwrap().standing;
            if let Some(level) = self.bots.filter(|_| own.is_empty()) {
                own = brink_bots::orders(level, &view, self.frames.len() as u64).unwrap();
            }
            own.retain(|line| self.rules.timing(&view, line) == Some(Timing::Sealed));
            orders.extend(own.into_iter().map(|text| StoredOrder { seat, text, received: 0 }));
        }
        self.advance(self.position.resolve(&orders));
    }

    pub fn advance(&mut self, step: Step) {
        self.position = step.after.clone();
        self.table.ending = self.position.ending().cloned();
        self.draft.clear();
        self.record(step.report(Viewer::Seat(self.seat)));
    }

    fn record(&mut self, report: Report) {
        let (decision, viewer) = (self.position.decision(), Viewer::Seat(self.seat));
        let step = self.frames.len() as u32;
        self.frames.push(Frame {
            step,
            at: Time(0),
            viewer,
            phase: decision.phase,
            title: decision.title,
            phases_played: step,
            over: self.position.ending().is_some(),
            view: self.position.view(viewer),
            report,
        });
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        if !brink::theme::installed(ui) {
            return;
        }
        let frame = self.frames.last().unwrap();
        let turn = Turn {
            decision: DecisionId(frame.step.into()),
            step: frame.step - u32::from(self.turn_lags),
            clock: Clock::Moves,
            opened: Time(0),
            deadline: None,
            awaited: self.position.decision().awaited,
            ready: Vec::new(),
            votes: Vec::new(),
            pause_seconds_left: 0,
        };
        let model = PlayModel {
            recent: &self.frames,
            turn: Some(&turn),
            seat: Some(self.seat),
            draft: &self.draft,
            read_only: self.read_only,
            end_buttons: &["Rematch"],
            ..PlayModel::watching(&self.table, frame)
        };
        let tabs = [SideTab { name: "Chat", badge: 2 }];
        let commands = self.screen.show(ui, &model, &tabs, |ui, name| {
            ui.label(format!("The {name} tab"));
        });
        commands.into_iter().for_each(|command| self.obey(command));
    }

    fn obey(&mut self, command: PlayCommand) {
        match &command {
            PlayCommand::SetDraft(lines) => self.draft.clone_from(lines),
            PlayCommand::ActNow(line) => {
                self.advance(self.position.act(self.seat, line).unwrap().1)
            }
            PlayCommand::SetReady(true) => {
                let draft = std::mem::take(&mut self.draft);
                self.resolve(&draft.iter().map(String::as_str).collect::<Vec<_>>());
            }
            _ => {}
        }
        self.commands.push(command);
    }
}
