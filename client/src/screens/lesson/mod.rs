//! A game's lesson: the play screen, with what to do next above it.

mod table;

use egui::{Label, Margin, Panel, Ui};

use self::table::Classroom;
use super::table::deals;
use crate::games;
use crate::games::course::Task;
use crate::model::{Command, Company, Dialog, Page, Place, SideTab};
use crate::play::PlayScreen;
use crate::ui::bar::{self, Bar};
use crate::ui::window::{self, Shape};
use crate::ui::{layout, theme};

const HEIGHT: f32 = 76.0;

pub(crate) struct LessonScreen {
    room: Classroom,
    play: PlayScreen,
}

impl LessonScreen {
    pub fn new(game: &str) -> Option<Self> {
        let (game, course) = games::course(game);
        let room = Classroom::new(games::playable(game)?, course)?;
        Some(Self { room, play: PlayScreen::default() })
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let mut bar = Bar::across(ui, true);
        if bar.back("Home") {
            commands.push(Command::Home);
        }
        bar.title(&format!("Learning {}", self.room.info.name), true);
        bar.middle
            .add(Label::new(theme::heading(ui, self.room.model().frame.heading())).truncate());
        if let Some(right) = &mut bar.right {
            let mut game = self.room.rules.info().id;
            let games = games::playable_games().map(|it| (it.info().id, it.info().name.to_owned()));
            if layout::pick(right, "Lesson", &mut game, games) {
                commands.push(Command::Learn(game));
            }
            if right.button("Rules").clicked() {
                commands.push(Command::Dialog(Dialog::rules(game)));
            }
        }
        self.guide(ui, commands);

        let (room, mut answer) = (&self.room, None);
        let waiting = usize::from(matches!(room.lesson().1.task, Task::Accept(..)));
        let tabs = room.offer.as_ref().map(|_| SideTab { name: "Deals", badge: waiting });
        let company = Company { pacts: room.offer.as_slice(), ..Company::default() };
        let (asked, _) = self.play.show_in(company, ui, &room.model(), tabs.as_slice(), |ui, _| {
            let offer = room.offer.as_ref();
            answer = offer.and_then(|it| deals::card(ui, &room.info, room.seat, it, false));
        });
        if let Some(answer) = answer {
            self.room.answer(answer == deals::Answer::Yes);
            self.play.put_tabs_away();
        }
        asked.into_iter().for_each(|command| self.room.obey(command));
    }

    fn guide(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let ((number, lesson), palette) = (self.room.lesson(), theme::palette(ui));
        let count = format!("{} of {}", number + 1, self.room.course.lessons.len());
        let verdict = self.room.verdict().map(|it| format!("{it} ")).unwrap_or_default();
        let text = verdict + &window::for_pointer(ui, lesson.text);
        let fill = palette.panel.lerp_to_gamma(palette.accent, 0.14);
        let title = theme::strong(ui, lesson.title).color(palette.accent);
        let buttons = |ui: &mut Ui| {
            bar::tint_buttons(ui, palette.accent);
            self.buttons(ui, commands);
        };
        match window::shape(ui) {
            Shape::Desktop => {
                let frame = egui::Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 4));
                layout::bar(ui, Panel::top("guide").frame(frame), HEIGHT, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let heading = |ui: &mut Ui| {
                        ui.label(title);
                        ui.label(theme::caption(ui, count));
                    };
                    layout::row(ui, theme::size::CONTROL, heading, buttons);
                    ui.add(Label::new(text).wrap());
                });
            }
            Shape::Upright => layout::band(ui, fill, |ui| {
                let heading = |ui: &mut Ui| drop(ui.add(Label::new(title).wrap()));
                layout::row(ui, theme::size::CONTROL, heading, buttons);
                ui.add(Label::new(theme::body(text, palette.text).size(theme::text::LIST)).wrap());
            }),
            Shape::Sideways => layout::band(ui, fill, |ui| {
                let words = theme::body(format!("{}. {text}", lesson.title), palette.text);
                let words =
                    |ui: &mut Ui| drop(ui.add(Label::new(words.size(theme::text::CAPTION)).wrap()));
                egui::Sides::new().shrink_left().wrap().show(ui, words, buttons);
            }),
        }
    }

    /// From the right.
    fn buttons(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        if !matches!(self.room.lesson().1.task, Task::Finish) {
            if ui.button("Do it for me").clicked() {
                self.room.do_it();
                ui.request_repaint();
            }
            return;
        }
        if ui.add(theme::primary_button(ui, "Play now")).clicked() {
            commands.push(Command::Go(Place::Solo, Page::AgainstBots));
        }
        let game = self.room.rules.info().id;
        let mut later = games::playable_games().map(|it| it.info().id).skip_while(|&it| it != game);
        if let Some(next) = later.nth(1).filter(|_| ui.button("Next lesson").clicked()) {
            commands.push(Command::Learn(next));
        }
    }
}
