//! The commands in the README and the manual do what they are shown to do.
//!
//! In a `console` block, a command follows `$ `, and the lines below it are what a terminal shows;
//! a line `...` stands for any lines. In an `sh` block, a command need only succeed. The commands
//! of a page run in order in one folder, which holds `bench-data`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{BINARY, Folder, repository};

/// A command is run if one of these starts it. Others, such as `cargo`, are left alone.
const PROGRAMS: [&str; 6] = ["cooccur", "cat", "echo", "grep", "head", "printf"];

struct Example {
    command: String,
    shown: Option<Vec<String>>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut found: Vec<Example> = Vec::new();
    let mut block = "";
    for line in page.replace("\\\n", "").lines() {
        match (line.strip_prefix("```"), block, line.strip_prefix("$ ")) {
            (Some("console"), ..) => block = "console",
            (Some("sh" | "bash" | "shell"), ..) => block = "sh",
            (Some(_), ..) => block = "",
            (_, "sh", _) => found.push(Example { command: line.into(), shown: None }),
            (_, "console", Some(command)) => {
                found.push(Example { command: command.into(), shown: Some(Vec::new()) });
            }
            (_, "console", None) => {
                let shown = found.last_mut().and_then(|last| last.shown.as_mut());
                shown.expect("a console block starts with a command").push(line.into());
            }
            _ => {}
        }
    }
    found.retain(|example| PROGRAMS.contains(&example.command.split(' ').next().unwrap()));
    found
}

fn matches(shown: &[String], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, rest @ ..], _) if gap == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        ([line, shown @ ..], [first, printed @ ..]) => line == first && matches(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// What is wrong with an example, if anything.
fn fault(example: &Example, folder: &Folder) -> Option<String> {
    let (command, _comment) = example.command.split_once(" # ").unwrap_or((&example.command, ""));
    let last = command.rsplit("| ").next().unwrap();
    let chooses_format = ["--to ", " -o ", " > "].iter().any(|it| last.contains(it));
    let as_on_terminal =
        if last.starts_with("cooccur") && !chooses_format { "--to table" } else { "" };
    let script = format!("cooccur() {{ \"$0\" \"$@\"; }}; exec 2>&1; {command} {as_on_terminal}");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, BINARY]).current_dir(folder.path("")).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let is_right = match &example.shown {
        Some(shown) => matches(shown, &printed.lines().collect::<Vec<_>>()),
        None => output.status.success(),
    };
    let opening: Vec<&str> = printed.lines().take(40).collect();
    (!is_right).then(|| format!("$ {command}\n{}\n", opening.join("\n")))
}

fn faults(page: &Path) -> (usize, String) {
    let folder = Folder::empty();
    for below in ["bench-data", "bench-data/recipes"] {
        folder.add_files(&repository().join(below), below);
    }
    let examples = examples(&fs::read_to_string(page).unwrap());
    let faults = examples.iter().filter_map(|example| fault(example, &folder));
    (examples.len(), faults.map(|fault| format!("In {}:\n{fault}\n", page.display())).collect())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders = [repository(), repository().join("docs")].map(|at| fs::read_dir(at).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "md"))
}

/// The names by which links reach the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    fs::read_to_string(page).unwrap().lines().filter(|it| it.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let mut links = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|it| !it.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there =
                file.exists() && (anchor.is_empty() || anchors(&file).contains(&anchor.into()));
            assert!(is_there, "{} links to {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 100, "too few links were found");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs a POSIX shell")]
fn every_command_in_the_docs_does_what_is_shown() {
    let (counts, faults): (Vec<usize>, String) = pages().map(|page| faults(&page)).unzip();
    assert!(faults.is_empty(), "{faults}");
    assert!(counts.iter().sum::<usize>() > 15, "too few commands were found");
}

#[test]
fn the_reference_names_every_option_and_each_help_has_examples() {
    let reference = fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| c != '-' && !c.is_alphanumeric()).map(String::from).collect()
    };
    let (folder, named) = (Folder::empty(), words(&reference));
    for command in
        "mine compare eclat describe report rules recommend fit generate shuffle".split(' ')
    {
        let help = folder.ok(&format!("{command} --help")).out;
        assert!(help.contains(&format!("\n  cooccur {command} ")), "{command} has no example");
        for option in words(&help).iter().filter(|word| word.starts_with("--")) {
            assert!(named.contains(option), "{command} {option}");
        }
    }
}
