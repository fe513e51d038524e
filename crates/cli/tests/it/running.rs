//! Pipes and Ctrl-C.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, CAMPING, Folder, Run};

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path("")).args(line.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn interrupt(mut child: Child) {
    let _open_input = child.stdin.take();
    let kill = Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status();
    assert!(kill.unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn standard_input_reads_like_a_file_and_quiet_is_quiet() {
    let folder = Folder::new();
    let piped = Run::of(folder.command("eclat - --min-count 1 -q").write_stdin(CAMPING)).exits(0);
    assert_eq!(piped.out, folder.ok("eclat camping.csv --min-count 1").says("8 baskets").out);
    assert_eq!(piped.err, "");
}

#[test]
fn a_closed_pipe_is_success() {
    let folder = Folder::new();
    for line in [
        "eclat shop.csv --min-count 1 --max-results 0",
        "eclat shop.csv --min-count 3 --to table",
        "generate --baskets 50000",
        "report shop.csv --eclat --min-count 10 -o -",
    ] {
        let mut child = start(&folder, &format!("{line} -q"));
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn ctrl_c_during_a_search_leaves_the_output_as_it_was() {
    let folder = Folder::empty();
    let giant: Vec<String> = (0..60).map(|item| item.to_string()).collect();
    folder.write("giant.dat", giant.join(" "));
    folder.write("out.csv.zst", "as it was");
    let mut child = start(&folder, "eclat giant.dat --min-count 1 --max-results 0 -o out.csv.zst");
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().starts_with("Read"));
    interrupt(child);
    assert_eq!(folder.read("out.csv.zst"), "as it was");
    assert_eq!(folder.names(), ["giant.dat", "out.csv.zst"]);
}

#[test]
fn ctrl_c_ends_a_run_that_waits_for_input() {
    let folder = Folder::empty();
    let mut child = start(&folder, "describe - -o out.json");
    // More than a pipe holds, so the command has begun to read once this returns.
    child.stdin.as_mut().unwrap().write_all(CAMPING.repeat(20_000).as_bytes()).unwrap();
    interrupt(child);
    assert!(folder.names().is_empty());
}
