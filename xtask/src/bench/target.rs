//! What goes with an outcome, against pysubgroup's 30 best subgroups of up to three conditions.
//!
//! The peer corrects for nothing, and its time leaves out its start and its reading.

use anyhow::Result;

use super::program::Program;
use super::race::{Entrant, race};
use super::{Bench, nb};

const JOB: &str = "`mine --target`";
/// The searches of the peer's script, and what each is.
const METHODS: [(&str, &str); 3] = [
    ("parts", "exhaustive, against sub-conditions"),
    ("beam", "beam search"),
    ("wracc", "exhaustive, pruned by WRAcc"),
];

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let (name, path, column, value) = match bench.inputs.given("adult")? {
        Some(adult) => ("adult", adult.path, "income", "large"),
        None => ("members", crate::samples::path_of("members.csv"), "renews", "y"),
    };
    let pysubgroup = Program::in_python("pysubgroup", "target.py");
    for (method, note) in &METHODS[..if pysubgroup.is_some() { METHODS.len() } else { 1 }] {
        if !bench.wants(JOB, name) {
            continue;
        }
        let ours = bench.ours(&format!("mine --target {column}={value}"), &path);
        let script = pysubgroup.clone().map(|it| it.arg(&path).arg(column).arg(value).arg(method));
        let mut peer: Vec<Entrant> = script.iter().map(Entrant::script).collect::<Result<_>>()?;
        peer.iter_mut().for_each(|peer| peer.results = None);
        let mut row = race(JOB, name, Entrant::ours(&ours, nb::rows)?, peer)?;
        row.note = script.map_or(String::new(), |_| format!("the peer: {note}"));
        bench.table.add(&row);
    }
    Ok(())
}
