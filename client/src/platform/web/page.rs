//! The functions of `client/web/page.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub(super) fn crashed(cause: &str);
    #[wasm_bindgen(js_name = lookForUpdate)]
    pub(super) fn look_for_update();

    pub(super) fn server() -> String;
    pub(super) fn site() -> String;
    #[wasm_bindgen(js_name = badLink)]
    pub(super) fn bad_link(cause: &str);
    pub(super) fn address() -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub(super) fn set_address(address: &str, replace: bool);
    #[wasm_bindgen(js_name = setTitle)]
    pub(super) fn set_title(title: &str);

    pub(super) fn play(samples: &[f32], rate: u32);
    pub(super) fn flag();
    pub(super) fn notify(title: &str, body: &str);

    pub(super) fn save(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chooseFile)]
    pub(super) fn choose_file() -> js_sys::Promise;

    /// Tries until it has them.
    #[wasm_bindgen(js_name = fetchShapes)]
    pub(super) fn fetch_shapes(map: &str) -> js_sys::Promise;
    pub(super) fn think(job: &str) -> js_sys::Promise;

    #[wasm_bindgen(js_name = widgetsDrawn)]
    pub(super) fn widgets_drawn(json: &str);
}

/// What a script threw, in words.
pub(super) fn reason(thrown: &JsValue) -> String {
    let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| thrown.as_string()).unwrap_or_else(|| "the browser refused".to_owned())
}
