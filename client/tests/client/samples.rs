//! Orders as other sites write them, from the corpus beside the project.

use serde_json::Value;

/// Empty where the corpus is absent.
pub fn read(name: &str) -> Vec<Value> {
    let path = format!("{}/../../shared/corpus/{name}", env!("CARGO_MANIFEST_DIR"));
    let text =
        std::fs::read_to_string(&path).inspect_err(|_| eprintln!("skipped: {path} is absent"));
    text.unwrap_or_default().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each paste, its seat, and the orders that it means.
pub fn pastes() -> impl Iterator<Item = (String, String, Vec<String>)> {
    read("typed-orders.jsonl").into_iter().map(|it| {
        serde_json::from_value(serde_json::json!([it["text"], it["seat"], it["expect"]])).unwrap()
    })
}
