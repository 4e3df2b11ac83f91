//! The CPU time of one frame of the play screen, from its input to its triangles.
//!
//! Run `cargo bench --bench frame`. A number after `--` sets how many frames each case draws.

#[allow(dead_code, reason = "the tests use the rest of the rig")]
#[path = "../tests/client/rehearsal.rs"]
mod rehearsal;

use std::time::{Duration, Instant};

use brink_bots::Level;
use egui::epaint::Primitive;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use self::rehearsal::Rehearsal;

// As in the client.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1920.0, 1080.0));
const FRAME: f64 = 1.0 / 60.0;

struct Window {
    ctx: Context,
    table: Rehearsal,
    time: f64,
}

impl Window {
    /// Gives the time taken, and the number of triangles.
    fn frame(&mut self, events: Vec<Event>) -> (Duration, usize) {
        self.time += FRAME;
        let (screen_rect, time) = (Some(WINDOW), Some(self.time));
        let input = RawInput { screen_rect, time, events, ..RawInput::default() };
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.table.show(ui));
        let meshes = self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0);
        let taken = start.elapsed();
        output.textures_delta.clear();
        let triangles = meshes.iter().map(|clipped| match &clipped.primitive {
            Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            _ => 0,
        });
        (taken, triangles.sum())
    }

    fn measure(&mut self, case: &str, frames: usize, events: impl Fn(usize) -> Vec<Event>) {
        let mut samples: Vec<_> = (0..frames).map(|frame| self.frame(events(frame))).collect();
        samples.sort();
        let millis = |percent: usize| samples[(frames - 1) * percent / 100].0.as_secs_f64() * 1e3;
        let (least, median, slow) = (millis(0), millis(50), millis(95));
        let triangles = samples[frames / 2].1;
        println!("  {case:<12} {least:>8.2} {median:>8.2} {slow:>8.2} {triangles:>10}");
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.time += 5.0;
            self.frame(Vec::new());
        }
    }

    fn cases(&mut self, frames: usize) {
        let middle = pos2(800.0, 300.0);
        let round = |frame: usize| {
            let angle = frame as f32 * 0.08;
            Event::PointerMoved(middle + vec2(angle.sin(), 1.0 - angle.cos()) * 150.0)
        };
        let button = |pressed| {
            let (button, modifiers) = (PointerButton::Middle, Modifiers::NONE);
            Event::PointerButton { pos: middle, button, pressed, modifiers }
        };
        self.frame(vec![key(Key::Num0)]);
        self.settle();
        self.measure("still", frames, |_| Vec::new());
        self.measure("pointing", frames, |frame| vec![round(frame)]);
        let pinch = |frame| if frame / 10 % 2 == 0 { 1.04 } else { 1.0 / 1.04 };
        self.measure("zooming", frames, |frame| vec![Event::Zoom(pinch(frame))]);
        // From the whole map to five times as near and back, through every level of detail.
        let dive = |frame| if frame / 40 % 2 == 0 { 1.04 } else { 1.0 / 1.04 };
        self.measure("diving", frames, |frame| vec![Event::Zoom(dive(frame))]);
        self.frame(vec![key(Key::Num0)]);
        self.frame(vec![Event::Zoom(2.0)]);
        self.settle();
        self.measure("close up", frames, |frame| vec![round(frame)]);
        self.frame(vec![round(0), button(true)]);
        self.measure("dragging", frames, |frame| vec![round(frame)]);
        self.frame(vec![button(false), key(Key::Num0)]);
        self.settle();
        self.table.resolve(&[]);
        self.measure("playing out", frames.min(45), |_| Vec::new());
    }
}

fn key(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

fn main() {
    let frames = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(300_usize).max(1);
    for (map, game, goal) in [("Europe", "standard", 2), ("The world", "nwo", 4)] {
        println!("{map}, 1920 x 1080, in ms a frame (goal: under {goal})");
        println!("  {:<12} {:>8} {:>8} {:>8} {:>10}", "", "least", "median", "95%", "triangles");
        let mut table = Rehearsal::new(game, &[], "France");
        table.bots = Some(Level::Greedy);
        // Up to the second turn's moves, with the first turn's still drawn.
        while !table.frame().title.starts_with("Fall") {
            table.resolve(&[]);
        }
        let mut window = Window { ctx: Context::default(), table, time: 0.0 };
        window.settle();
        window.cases(frames);
    }
}
