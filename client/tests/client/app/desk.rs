//! The whole application, driven through its widgets' accessible names.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use brink::App;
use brink_protocol::Link;
use brink_remote::ProfileFolder;
use egui::{Key, Modifiers, OutputCommand, RawInput, ViewportCommand};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use super::server::PATIENCE;
use crate::small_screen::whole_screen;

pub struct Desk {
    pub harness: Harness<'static, Option<App>>,
    /// The last text that was copied.
    pub clipboard: String,
    folder: TempDir,
}

fn words(node: &Node) -> Option<String> {
    node.accesskit_node().label().or_else(|| node.value())
}

impl Desk {
    /// A first run, by someone who would host on a free port of loopback.
    pub fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut profile = ProfileFolder::open(Some(folder.path().into())).unwrap();
        profile.set_name(name).unwrap();
        profile.set_setting("listen", Some("127.0.0.1:0")).unwrap();
        // So that no test can reach a real router.
        profile.set_setting("router", Some("127.0.0.1")).unwrap();
        Self::with_profile(folder)
    }

    pub fn with_profile(folder: TempDir) -> Self {
        let path = folder.path().to_owned();
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let open = || App::new(ui, ProfileFolder::open(Some(path.clone())).unwrap());
            let app = app.get_or_insert_with(open);
            whole_screen(ui, |ui| app.show(ui));
        };
        let harness = Harness::builder().with_size([1024.0, 640.0]).build_ui_state(show, None);
        Self { harness, clipboard: String::new(), folder }
    }

    /// Someone who has pasted a link into Home.
    pub fn joining(name: &str, link: &Link) -> Self {
        let mut desk = Self::new(name);
        desk.enter("Link to join", &link.to_string());
        desk
    }

    /// Closes the client and opens it again.
    pub fn restart(self) -> Self {
        drop(self.harness);
        Self::with_profile(self.folder)
    }

    pub fn saved_files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("exports")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    pub fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    fn all_words(&self) -> Vec<String> {
        self.harness.root().children_recursive().filter_map(|node| words(&node)).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.all_words().iter().any(|words| words.contains(part))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.step();
        while !holds(self) {
            assert!(began.elapsed() < PATIENCE, "waited for {what} among {:?}", self.all_words());
            std::thread::sleep(Duration::from_millis(15));
            self.step();
        }
    }

    #[track_caller]
    pub fn see(&mut self, part: &str) {
        self.until(&format!("{part:?}"), |desk| desk.shows(part));
    }

    #[track_caller]
    pub fn see_no(&mut self, part: &str) {
        self.until(&format!("no {part:?}"), |desk| !desk.shows(part));
    }

    /// The last control with that name that is enabled, since a dialog comes after its page.
    pub fn control<'a>(&'a self, name: &'a str) -> Option<Node<'a>> {
        self.harness.query_all_by_label(name).rfind(|node| {
            let node = node.accesskit_node();
            !node.is_disabled() && node.role() != egui::Role::Label
        })
    }

    #[track_caller]
    fn use_control(&mut self, name: &str, act: impl FnOnce(Node)) {
        self.until(&format!("the control {name:?}"), |desk| desk.control(name).is_some());
        act(self.control(name).unwrap());
        self.step();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.use_control(name, |node| node.click_accesskit());
    }

    /// Clicks the first of these controls that is there, if any is.
    pub fn click_any(&mut self, names: &[&str]) {
        self.step();
        names.iter().find_map(|name| self.control(name)).inspect(|node| node.click_accesskit());
        self.step();
    }

    /// For a game that takes no click just after its prompt has changed.
    #[track_caller]
    pub fn click_until(&mut self, names: &[&str], done: impl Fn() -> bool) {
        let began = Instant::now();
        while !done() {
            assert!(began.elapsed() < PATIENCE, "tried {names:?} among {:?}", self.all_words());
            self.click_any(names);
            let answered = |_: &u32| {
                std::thread::sleep(Duration::from_millis(5));
                done()
            };
            (0..100).find(answered);
        }
    }

    /// One turn of the work that a minimised window does, with nothing drawn. Gives what it asked
    /// of the window.
    pub fn tend_minimised(&mut self) -> Vec<ViewportCommand> {
        let (ctx, hidden) =
            (self.harness.ctx.clone(), RawInput { focused: false, ..Default::default() });
        let app = self.harness.state_mut().as_mut().unwrap();
        ctx.run_logic(&hidden, |ctx| app.tend(ctx))
            .viewport_commands
            .into_values()
            .flatten()
            .collect()
    }

    pub fn profile_path(&self) -> &Path {
        self.folder.path()
    }

    /// Replaces a field's text.
    #[track_caller]
    pub fn write(&mut self, field: &str, text: &str) {
        self.use_control(field, |node| node.focus());
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.use_control(field, |node| node.type_text(text));
    }

    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.write(field, text);
        self.harness.key_press(Key::Enter);
        self.step();
    }

    pub fn copy_link(&mut self) -> Link {
        self.click("Copy link");
        self.clipboard.parse().unwrap()
    }
}
