//! The edges between the crates, and between the client's folders, run one way.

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
    let targets = manifest.get("target").and_then(toml::Value::as_table);
    let sections = targets.into_iter().flat_map(|targets| targets.values());
    let tables = sections.filter_map(|section| section.get("dependencies"));
    let tables = tables.chain([&manifest["dependencies"]]);
    tables.flat_map(|table| table.as_table().unwrap().keys().cloned()).collect()
}

#[test]
fn each_crate_uses_only_the_layers_below_it() {
    for (folder, allowed) in [
        ("maps", ""),
        ("protocol", "maps"),
        ("server/judge", "maps"),
        ("server/rules", "maps protocol judge"),
        ("server/bots", "maps protocol judge rules"),
        ("server/league", "protocol"),
        ("server/table", "maps protocol rules league"),
        ("relay", "protocol"),
        ("client/remote", "protocol relay"),
        ("server", "maps protocol relay rules bots league table remote"),
        ("client", "maps protocol judge rules bots league remote server macos"),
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

/// The files of the client that hold some text, from `client/src`, apart from those under `allowed`.
fn strays(text: &str, allowed: &[&str]) -> Vec<PathBuf> {
    let top = root().join("client/src");
    let files = naming("client/src", text).into_iter();
    let files = files.map(|file| file.strip_prefix(&top).unwrap().to_owned());
    files.filter(|file| !allowed.iter().any(|place| file.starts_with(place))).collect()
}

/// The paths that a file names from `crate`, `super` or `self`, each from the crate's root. A
/// list in braces gives a path for the first word of each entry.
fn paths_in(module: &[&str], code: &str) -> Vec<Vec<String>> {
    let code = code.split("#[cfg(test)]").next().unwrap().lines();
    let code: Vec<&str> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join(" ").replace("pub(in crate::", "");
    let in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let mut paths = Vec::new();
    let mut rest = code.as_str();
    while let Some(start) = rest.find(in_path) {
        let path;
        (path, rest) = rest[start..].split_at(rest[start..].find(|it| !in_path(it)).unwrap());
        let mut whole: Vec<String> = module.iter().map(ToString::to_string).collect();
        if !["crate::", "super::", "self::"].iter().any(|start| path.starts_with(start)) {
            continue;
        }
        for word in path.split("::") {
            match word {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" | "" => {}
                _ => whole.push(word.to_owned()),
            }
        }
        match rest.strip_prefix('{') {
            None => paths.push(whole),
            Some(list) => paths.extend(list.split(';').next().unwrap().split(',').map(|entry| {
                let word = entry.trim().split([':', '}']).next().unwrap();
                [whole.clone(), vec![word.to_owned()]].concat()
            })),
        }
    }
    paths
}

/// Checks that a module of the client has just these parts, and that each uses only later ones.
fn check_order(parent: &[&str], parts: &[&str], besides: &[&str]) {
    let top = root().join("client/src");
    for file in sources(&top.join(parent.join("/"))) {
        let name = file.strip_prefix(&top).unwrap().with_extension("");
        let module: Vec<&str> = name.iter().map(|it| it.to_str().unwrap()).collect();
        let part = module[parent.len()];
        if besides.contains(&part) {
            continue;
        }
        let rank = parts.iter().position(|it| *it == part);
        let rank = rank.unwrap_or_else(|| panic!("{name:?} is in no layer"));
        let module = module.strip_suffix(&["mod"]).unwrap_or(&module);
        for path in paths_in(module, &fs::read_to_string(&file).unwrap()) {
            let path: Vec<&str> = path.iter().map(String::as_str).collect();
            if let Some([used, ..]) = path.strip_prefix(parent) {
                let allowed = parts[rank..].contains(used) || *used == "released";
                assert!(allowed, "{name:?} uses {}, which is above it", path.join("::"));
            }
        }
    }
}

#[test]
fn every_way_of_naming_a_module_is_found() {
    let code =
        "use super::super::{app::App, ui};\n// crate::cli\nlet it = crate::games::panel(id);";
    let found = paths_in(&["screens", "home"], code).into_iter().map(|path| path.join("::"));
    assert_eq!(found.collect::<Vec<_>>(), ["app", "ui", "games::panel"]);
}

#[test]
fn each_folder_of_the_client_uses_only_those_below_it() {
    let folders = ["cli", "app", "screens", "play", "games", "board", "model", "platform", "ui"];
    check_order(&[], &folders, &["lib", "main", "released"]);
    let parts = [
        "area",
        "broadcast",
        "export",
        "sidebar",
        "map",
        "sandbox",
        "history",
        "orders",
        "quotes",
        "pass",
    ];
    check_order(&["play"], &parts, &["mod"]);
}

#[test]
fn only_the_platform_knows_where_the_client_runs() {
    let none = Vec::<PathBuf>::new();
    assert_eq!(strays("target_arch", &["platform", "lib.rs", "main.rs"]), none);
    let clocks = ["SystemTime", "std::time::Instant", "std::time::{Duration, Instant"];
    for desktop in ["std::fs", "std::thread", "tokio", "desktop::"].into_iter().chain(clocks) {
        assert_eq!(strays(desktop, &["platform", "cli"]), none, "{desktop}");
    }
    for browser in ["web_sys", "js_sys", "wasm_bindgen"] {
        assert_eq!(strays(browser, &["platform/web", "lib.rs", "main.rs"]), none, "{browser}");
    }
}

#[test]
fn a_game_is_named_only_in_its_own_folder_of_the_client() {
    for game in brink_rules::GAMES {
        let files = strays(&format!("\"{}\"", game.info().id), &[]);
        let [file] = &files[..] else { panic!("{} is named in {files:?}", game.info().id) };
        let folder = file.parent().unwrap();
        assert_eq!(folder.parent(), Some(Path::new("games")), "{file:?}");
        let name = folder.file_name().unwrap().to_str().unwrap();
        let own = [folder.to_str().unwrap(), "games/mod.rs"];
        for path in [format!("games::{name}"), format!("brink_rules::{name}")] {
            assert_eq!(strays(&path, &own), Vec::<PathBuf>::new(), "{path}");
        }
    }
}

#[test]
fn the_client_reads_a_tables_options_as_types() {
    for spec in brink_protocol::table_options::ALL {
        for reader in ["text", "flag", "number", ">"] {
            let call = format!("{reader}(\"{}\")", spec.key);
            assert_eq!(strays(&call, &[]), Vec::<PathBuf>::new(), "{call}");
        }
    }
}
