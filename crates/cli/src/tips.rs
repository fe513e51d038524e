//! What to say of an option that a command lacks.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Error};

/// The options that do the same in different commands.
const COUNTERPARTS: [[&str; 2]; 2] = [["lhs", "antecedent"], ["rhs", "consequent"]];

/// Mends the tips of an `error` about an unknown option. Clap takes it for a typing mistake or for
/// a file, while it is more often an option of another command.
pub(crate) fn mended(mut error: Error, root: &Command, arguments: &[OsString]) -> Error {
    let typed = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let Some(long) =
        typed.strip_prefix("--").filter(|_| error.kind() == ErrorKind::UnknownArgument)
    else {
        return error;
    };
    let command = arguments.iter().fold(root, |it, word| it.find_subcommand(word).unwrap_or(it));
    let pair = COUNTERPARTS.iter().find(|pair| pair.contains(&long));
    let tip = match (pair.into_iter().flatten().find(|it| has(command, it)), owners(root, long)) {
        (Some(own), _) => format!("here it is called '--{own}'"),
        (None, owners) if owners.is_empty() || command.has_subcommands() => {
            if !command.has_subcommands() {
                error.remove(ContextKind::Suggested);
            }
            return error;
        }
        (None, owners) => format!("'{typed}' is an option of {}", owners.join(", ")),
    };
    // The usage would show the similar option too.
    error.remove(ContextKind::SuggestedArg);
    error.remove(ContextKind::Usage);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

fn has(command: &Command, long: &str) -> bool {
    command.get_arguments().any(|option| option.get_long() == Some(long))
}

/// The commands below `parent` that have the option `long`.
fn owners(parent: &Command, long: &str) -> Vec<String> {
    let named = |command: &Command| {
        let name = command.get_name();
        let below = owners(command, long).into_iter().map(|below| format!("{name} {below}"));
        Vec::from_iter(has(command, long).then(|| name.to_owned()).into_iter().chain(below))
    };
    parent.get_subcommands().flat_map(named).collect()
}
