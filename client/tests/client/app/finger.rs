//! The client on a phone's screen, driven by taps where its controls are.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};

use super::desk::Desk;
use crate::small_screen;

impl Desk {
    pub fn resize(&mut self, size: Vec2) -> &mut Self {
        self.harness.set_size(size);
        self.settle()
    }

    pub fn settle(&mut self) -> &mut Self {
        (0..3).for_each(|_| self.step());
        self
    }

    fn screen(&self) -> Rect {
        self.harness.ctx.content_rect().expand(0.5)
    }

    pub fn place_of(&self, name: &str) -> Rect {
        self.control(name).unwrap_or_else(|| panic!("no control {name:?}")).rect()
    }

    /// Scrolls to a control, and taps its middle. Whatever lies over it takes the tap.
    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        self.until(&format!("the control {name:?}"), |desk| desk.control(name).is_some());
        self.step();
        self.control(name).inspect(|node| node.scroll_to_me());
        self.settle();
        let place = self.place_of(name);
        assert!(self.screen().contains(place.center()), "{name:?} is off the screen, at {place:?}");
        self.tap_at(place.center())
    }

    pub fn tap_at(&mut self, pos: Pos2) -> &mut Self {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        for event in [Event::PointerMoved(pos), press(true), press(false), Event::PointerGone] {
            self.harness.event(event);
        }
        self.step();
        self.step();
        self
    }

    /// Taps each of these, given between commas.
    #[track_caller]
    pub fn taps(&mut self, names: &str) -> &mut Self {
        for name in names.split(", ") {
            self.tap(name);
        }
        self
    }

    #[track_caller]
    pub fn key_in(&mut self, field: &str, text: &str) -> &mut Self {
        self.tap(field).harness.event(Event::Text(text.to_owned()));
        self.settle()
    }

    /// Shuts a list that has dropped down.
    pub fn escape(&mut self) -> &mut Self {
        self.harness.key_press(Key::Escape);
        self.settle()
    }

    #[track_caller]
    pub fn check(&mut self, what: &str) -> &mut Self {
        small_screen::check(&mut self.harness, what);
        self
    }
}
