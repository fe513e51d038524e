//! The options of the command that are no field of any settings.

use pyo3::PyErr;
use pyo3::exceptions::PyTypeError;

/// Each setting that an option of another name switches off, with that option.
const OPPOSITES: [(&str, &str); 6] = [
    ("header", "no_header"),
    ("decimal_comma", "decimal_point"),
    ("na", "no_na"),
    ("disjoint", "no_disjoint"),
    ("refine", "no_refine"),
    ("right", "left_closed"),
];

/// The keyword that switches the setting called `name` off.
pub(super) fn opposite(name: &str) -> Option<&'static str> {
    OPPOSITES.into_iter().find(|&(setting, _)| setting == name).map(|(_, opposite)| opposite)
}

/// The refusal of a keyword, with what stands for it in Python if it is an option of the command.
pub(super) fn unexpected(name: &str) -> PyErr {
    let instead = match name {
        "count" => "take len() of the result, or call cooccur.count() in place of cooccur.eclat()",
        "members" => "call .members() on the bundles",
        "list_baskets" => "call .list_baskets(data) on the result",
        "output" | "to" | "export" => "call .save(path, format) on the result",
        "map" | "map_of" => "call .map(rid) on the redescriptions",
        "plot" => "call .plot() on the model",
        "planted" => "read .planted of the result",
        "threads" => "call cooccur.set_threads()",
        "quiet" => "nothing is printed, and the notes are in .notes of the result",
        "with" => "write with_all",
        "for" => "write for_baskets",
        "all" => "write keep_disabled, or all_columns",
        _ => "",
    };
    let gap = if instead.is_empty() { "" } else { "; " };
    PyTypeError::new_err(format!("unexpected keyword argument '{name}'{gap}{instead}"))
}
