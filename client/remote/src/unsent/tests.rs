//! Tabs that share a seat and a browser's storage.

use brink_protocol::{Reply, Request};

use super::*;
use crate::ProfileFolder;
use crate::machine::rig::*;
use crate::machine::{Event, Transmit};
use crate::remote::Next;
use crate::storage::memory::Memory;

struct Tab {
    remote: Remote,
    drafts: UnsentDrafts,
    news: Vec<String>,
}

impl Tab {
    fn open(storage: &Arc<Memory>) -> Self {
        let mut profile = ProfileFolder::over(storage.clone()).unwrap();
        let remote = Remote::undriven(profile.login(&link()).unwrap(), || ());
        remote.open(table(), None, None);
        Self { remote, drafts: profile.unsent_drafts(&link()), news: Vec::new() }
    }

    fn tend(&mut self) {
        self.news.extend(self.drafts.tend(&self.remote));
    }

    fn order(&mut self, order: &str) {
        self.remote.set_orders(table(), DECISION, vec![order.into()], false);
        self.tend();
    }

    fn orders(&self) -> Vec<String> {
        self.remote.model().table(table()).unwrap().draft.orders.clone()
    }
}

/// The server's side of the seat.
#[derive(Default)]
struct Seat {
    version: u32,
    orders: Vec<String>,
}

impl Seat {
    /// Answers these tabs for long enough that a quarrel between them would show in the version.
    fn serve(&mut self, tabs: &mut [&mut Tab]) {
        for index in (0..tabs.len()).cycle().take(40) {
            tabs[index].tend();
            let shared = &tabs[index].remote.shared;
            let call = match shared.next() {
                Next::Do(Transmit::Call(call)) => call,
                Next::Do(Transmit::Dial) => {
                    shared.handle([connected(2)]);
                    continue;
                }
                _ => continue,
            };
            let reply = match &call.request {
                Request::SignIn { .. } => signed_in(),
                Request::Open { .. } => {
                    shared.handle(opening(self.version, self.orders.clone()).map(Event::Update));
                    Reply::Ok {}
                }
                Request::Submit { orders, .. } => {
                    (self.version, self.orders) = (self.version + 1, orders.clone());
                    for tab in tabs.iter() {
                        tab.remote
                            .shared
                            .handle([Event::Update(you(self.version, orders.clone()))]);
                    }
                    receipt(self.version)
                }
                _ => Reply::Ok {},
            };
            shared.handle([Event::Update(done(&call, reply))]);
        }
    }
}

fn seated<const TABS: usize>() -> (Arc<Memory>, Seat, [Tab; TABS]) {
    let (storage, mut seat) = (Memory::page(None), Seat::default());
    let mut tabs = std::array::from_fn(|_| Tab::open(&storage));
    seat.serve(&mut tabs.each_mut());
    (storage, seat, tabs)
}

fn copies(storage: &Memory) -> usize {
    storage.files.lock().unwrap().keys().filter(|name| name.starts_with("drafts/")).count()
}

#[test]
fn orders_that_never_left_survive_a_reload() {
    let (storage, mut seat, [mut tab]) = seated();
    tab.order("unsent");
    tab = Tab::open(&storage);
    seat.serve(&mut [&mut tab]);
    assert_eq!((seat.orders, tab.news, copies(&storage)), (vec!["unsent".to_owned()], vec![], 0));
}

#[test]
fn two_tabs_that_edit_at_once_send_one_set_each_and_agree() {
    let (storage, mut seat, [mut first, mut second]) = seated();
    first.order("first");
    second.order("second");
    seat.serve(&mut [&mut first, &mut second]);
    assert_eq!((seat.version, copies(&storage)), (2, 0));
    assert_eq!([first.orders(), second.orders()], [["second"], ["second"]]);
}

#[test]
fn a_tab_whose_orders_are_stored_leaves_another_tabs_copy_alone() {
    let (storage, mut seat, [mut first, mut second]) = seated();
    first.order("first");
    second.order("second");
    seat.serve(&mut [&mut first]);
    assert_eq!(copies(&storage), 1);

    let mut reloaded = Tab::open(&storage);
    seat.serve(&mut [&mut reloaded]);
    assert!(reloaded.news[0].ends_with("you have given newer ones: second"));
}

#[test]
fn a_new_tab_leaves_a_living_tabs_orders_to_it() {
    let (storage, mut seat, [mut first]) = seated();
    first.order("early");
    let mut second = Tab::open(&storage);
    first.order("late");
    seat.serve(&mut [&mut second]);
    assert_eq!((seat.version, copies(&storage)), (0, 1));
    seat.serve(&mut [&mut first, &mut second]);
    assert_eq!((second.orders(), second.news), (vec!["late".to_owned()], vec![]));
}

#[test]
fn full_storage_is_mentioned_once_keeps_no_stale_copy_and_stops_no_order() {
    let (storage, mut seat, [mut tab]) = seated();
    tab.order("one");
    storage.spoil(Some(ErrorKind::StorageFull));
    tab.order("two");
    tab.order("three");
    assert!(matches!(&tab.news[..], [news] if news.contains("storage is full")));
    assert_eq!(copies(&storage), 0);
    seat.serve(&mut [&mut tab]);
    assert_eq!(seat.orders, ["three"]);
}
