//! Keeps the invariants of docs/architecture.md that the compiler cannot.
#![allow(clippy::unwrap_used)]

use std::{collections::BTreeSet, fs, path::Path};

/// A layer uses only those before it.
const LAYERS: [&str; 8] = ["lang", "solve", "school", "calendar", "api", "app", "cli", "web"];

struct SourceFile {
    path: String,
    module: String,
    /// Without comments, and without the tests at its end.
    code: String,
}

fn sources(folder: &Path, found: &mut Vec<SourceFile>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        // `declarations` is a test too, which writes a file.
        if path.file_stem().is_some_and(|name| name == "tests" || name == "declarations") {
            continue;
        }
        if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            let module = Path::new(path.iter().nth(1).unwrap())
                .file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned();
            found.push(SourceFile { path: path.display().to_string(), module, code });
        }
    }
}

fn modules() -> Vec<SourceFile> {
    let mut found = Vec::new();
    sources(Path::new("src"), &mut found);
    found.retain(|file| !["lib", "main", "invariants"].contains(&file.module.as_str()));
    assert!(found.len() > LAYERS.len());
    found
}

/// The first name of each path that begins with `crate::`.
fn modules_used(code: &str) -> Vec<String> {
    let first_name = |path: &str| {
        path.trim_start()
            .chars()
            .take_while(|&c| c.is_alphanumeric() || c == '_')
            .collect::<String>()
    };
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        used.push(first_name(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => used.push(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    used.retain(|name| !name.is_empty());
    used
}

#[test]
fn grouped_imports_are_seen() {
    assert_eq!(modules_used("use crate::{a::{x, y}, b::Z,}; crate::c::f({d})"), ["a", "b", "c"]);
}

#[test]
fn dependencies_run_one_way() {
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for file in modules() {
        let own = layer(&file.module).unwrap_or_else(|| panic!("{} is in no layer", file.path));
        for used in modules_used(&file.code) {
            assert!(layer(&used).is_some_and(|used| used <= own), "{} uses {used}", file.path);
        }
    }
}

#[test]
fn the_front_ends_use_only_the_application() {
    for file in modules().iter().filter(|file| ["cli", "web"].contains(&file.module.as_str())) {
        // `calendar` reads the clock, which the application may not do for them.
        let may_use = ["app", "calendar", &file.module];
        for used in modules_used(&file.code) {
            assert!(may_use.contains(&used.as_str()), "{} uses {used}", file.path);
        }
    }
}

#[test]
fn the_interpreter_knows_no_command_line() {
    let is_interpreter = |path: &str| path.contains("interpreter") || path.contains("code");
    let mut files = modules();
    files.retain(|file| file.module == "lang" && is_interpreter(&file.path));
    assert!(!files.is_empty());
    for file in files {
        assert!(!file.code.contains("clap"), "{}", file.path);
    }
}

#[test]
fn only_the_front_ends_touch_a_terminal_file_clock_or_environment() {
    let outside = [
        "fs::",
        "io::stdin",
        "io::stdout",
        "thread::",
        "RandomState",
        "env::",
        "process::",
        "net::",
        "Instant",
        "SystemTime",
        "now_utc",
        "this_year",
    ];
    let may = ["calendar", "api", "cli", "web"];
    for file in modules().iter().filter(|file| !may.contains(&file.module.as_str())) {
        for probe in [".is_file(", ".is_dir(", ".exists(", ".canonicalize(", ".metadata("] {
            assert!(!file.code.contains(probe), "{} uses {probe}", file.path);
        }
        let names: Vec<&str> =
            file.code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).collect();
        for word in outside {
            let names_it =
                |name: &&str| name.starts_with(word) || name.contains(&format!("::{word}"));
            assert!(!names.iter().any(names_it), "{} uses {word}", file.path);
        }
    }
}

#[test]
fn only_number_names_the_big_number_crates() {
    for file in modules().iter().filter(|file| !file.path.contains("number")) {
        assert!(!file.code.contains("dashu_"), "{}", file.path);
    }
}

#[test]
fn no_two_parts_of_teach_or_classroom_use_each_other() {
    for folder in ["src/school/teach/", "src/school/classroom/"] {
        let mut files = modules();
        files
            .retain(|file| file.path.starts_with(folder) && file.path != format!("{folder}mod.rs"));
        let part_of = |file: &SourceFile| {
            file.path[folder.len()..].split(['/', '.']).next().unwrap().to_owned()
        };
        let mut parts: BTreeSet<String> = files.iter().map(part_of).collect();
        let uses = |file: &SourceFile| {
            // The paths by which a file can reach the folder, rewritten as if that were the crate.
            let depth = file.path[folder.len()..].trim_end_matches("/mod.rs").split('/').count();
            let name = folder.split('/').nth(2).unwrap();
            let code =
                file.code.replace("crate::", "").replace(&"super::".repeat(depth), "crate::");
            modules_used(&code.replace(&format!("{name}::"), "crate::"))
        };
        assert!(files.iter().flat_map(uses).filter(|used| parts.contains(used)).count() > 10);
        while !parts.is_empty() {
            let is_lowest = |part: &&String| {
                let used = files.iter().filter(|file| part_of(file) == **part).flat_map(uses);
                used.filter(|used| used != *part).all(|used| !parts.contains(&used))
            };
            let lowest = parts.iter().find(is_lowest).cloned();
            parts.remove(&lowest.unwrap_or_else(|| panic!("there is a circle among {parts:?}")));
        }
    }
}
