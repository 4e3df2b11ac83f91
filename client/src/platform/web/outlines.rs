//! A large map's outlines are not in the program, since most visits never show it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use brink_maps::Shapes;
use js_sys::futures::spawn_local;

use super::{canvas, page};

thread_local! {
    /// `None` while they are on their way.
    static FETCHED: RefCell<BTreeMap<String, Option<&'static Shapes>>> = RefCell::default();
}

pub(crate) fn of(map: &str) -> Option<&'static Shapes> {
    brink_maps::small_shapes(map).or_else(|| {
        FETCHED.with_borrow_mut(|fetched| {
            if !fetched.contains_key(map) {
                fetched.insert(map.to_owned(), None);
                spawn_local(fetch(map.to_owned()));
            }
            fetched[map]
        })
    })
}

async fn fetch(map: String) {
    let text = page::fetch_shapes(&map).await.ok().and_then(|text| text.as_string());
    match Shapes::from_json(&text.unwrap_or_default()) {
        Ok(shapes) => {
            FETCHED.with_borrow_mut(|all| all.insert(map, Some(Box::leak(Box::new(shapes)))));
            canvas::context().inspect(egui::Context::request_repaint);
        }
        Err(error) => page::crashed(&format!("the outlines of {map} are damaged: {error}")),
    }
}
