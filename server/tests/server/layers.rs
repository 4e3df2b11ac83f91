//! The edges between the crates run one way.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The files under a folder that hold some text.
fn naming(folder: &str, text: &str) -> Vec<PathBuf> {
    sources(&root().join(folder))
        .into_iter()
        .filter(|path| fs::read_to_string(path).unwrap().contains(text))
        .collect()
}

fn dependencies(folder: &str) -> Vec<String> {
    let manifest: toml::Table =
        fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap().parse().unwrap();
    manifest["dependencies"].as_table().unwrap().keys().cloned().collect()
}

#[test]
fn each_crate_uses_only_the_layers_below_it() {
    for (folder, allowed) in [
        ("maps", ""),
        ("protocol", "maps"),
        ("server/judge", "maps"),
        ("server/rules", "maps protocol judge"),
        ("server/bots", "maps protocol judge rules"),
        ("server/table", "maps protocol rules"),
        ("client/remote", "protocol"),
        ("server", "protocol rules bots table remote"),
        ("client", "maps protocol judge rules bots remote server"),
    ] {
        for ours in dependencies(folder).iter().filter_map(|name| name.strip_prefix("brink-")) {
            assert!(allowed.split(' ').any(|name| name == ours), "{folder} depends on {ours}");
        }
    }
    assert!(
        !dependencies("server").iter().any(|name| name.starts_with("egui") || name == "eframe")
    );
}

#[test]
fn only_the_hosting_module_of_the_client_names_the_server() {
    let files = naming("client/src", "brink_server");
    assert!(
        matches!(&files[..], [file] if file.to_string_lossy().contains("hosting")),
        "{files:?}"
    );
}

#[test]
fn the_core_does_no_input_or_output_and_reads_no_clock() {
    for folder in ["server/judge/src", "server/rules/src", "server/table/src", "server/bots/src"] {
        for forbidden in [
            "std::fs",
            "std::net",
            "tokio",
            "Instant::now",
            "SystemTime",
            "rand::random",
            "rand::rng()",
            "println!",
        ] {
            assert_eq!(naming(folder, forbidden), Vec::<PathBuf>::new(), "{forbidden}");
        }
    }
}

#[test]
fn the_table_and_the_server_know_no_game_by_name() {
    for game in brink_rules::GAMES {
        for folder in
            ["server/table/src", "client/remote/src", "server/src/store", "server/src/net"]
        {
            assert_eq!(naming(folder, &format!("\"{}\"", game.info().id)), Vec::<PathBuf>::new());
        }
    }
}
