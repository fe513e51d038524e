//! Settings as the command line spells them.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use cooccur::message::{Setting, SettingValue, Spelling, printable};

/// The settings that are on, off or left to the data: each with its option for "off", and the help
/// of that. The settings declare the option for "on".
const OPPOSITES: [(&str, &str, &str); 2] = [
    ("header", "no-header", "The first row is data"),
    ("decimal_comma", "decimal-point", "1.234 is a fraction"),
];

/// Spells the settings that messages name as the options of one command, ready to be pasted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags(Vec<Arg>, ArgMatches);

impl Flags {
    pub(crate) fn of(command: &Command, given: &ArgMatches) -> Self {
        Self(command.get_arguments().cloned().collect(), given.clone())
    }

    fn flag(&self, name: &str, is_off: bool) -> String {
        let option = self.0.iter().find(|option| option.get_id() == name);
        let turns_off = option.is_some_and(|it| matches!(it.get_action(), ArgAction::SetFalse));
        let plain = name.replace('_', "-");
        let own = option.and_then(Arg::get_long).unwrap_or(&plain);
        match OPPOSITES.iter().find(|(setting, ..)| *setting == name) {
            Some((_, opposite, _)) if is_off => format!("--{opposite}"),
            _ if is_off && !turns_off => format!("--no-{own}"),
            _ => format!("--{own}"),
        }
    }
}

impl Spelling for Flags {
    fn setting(&self, setting: &Setting) -> String {
        let flag = self.flag(setting.name(), setting.value() == Some(&SettingValue::Switch(false)));
        let with_text = |text: &String| {
            let text = printable(text);
            let word = shlex::try_quote(&text).expect("a printable text has no NUL");
            // On its own, the word would be taken for an option.
            let gap = if text.starts_with('-') { '=' } else { ' ' };
            format!("{flag}{gap}{word}")
        };
        match setting.value() {
            None | Some(SettingValue::Switch(_)) => flag,
            Some(SettingValue::Number(word) | SettingValue::Placeholder(word)) => {
                format!("{flag} {word}")
            }
            Some(SettingValue::Text(text)) => with_text(text),
            Some(SettingValue::Texts(all)) => Vec::from_iter(all.iter().map(with_text)).join(" "),
        }
    }

    fn settings(&self, settings: &[Setting]) -> String {
        Vec::from_iter(settings.iter().map(|setting| self.setting(setting))).join(" ")
    }

    fn is_given(&self, name: &str) -> bool {
        self.1.try_contains_id(name).is_ok_and(|is_set| is_set)
            && self.1.value_source(name) == Some(ValueSource::CommandLine)
    }

    fn job(&self, name: &str) -> String {
        format!("`cooccur {name}`")
    }
}

/// Gives each of the [`OPPOSITES`] that a command has its option for "off".
pub(crate) fn with_opposites(command: Command) -> Command {
    OPPOSITES.into_iter().fold(command, |command, (name, opposite, help)| {
        let find = |long: &str| command.get_arguments().find(|it| it.get_long() == Some(long));
        let (Some(on), None) = (find(&name.replace('_', "-")), find(opposite)) else {
            return command;
        };
        let off = Arg::new(opposite).long(opposite).help(help).action(ArgAction::SetTrue);
        let off = (off.conflicts_with(name).display_order(on.get_display_order()))
            .help_heading(on.get_help_heading().map(|it| &*it.to_owned().leak()));
        command.arg(off).mut_arg(name, |on| on.default_value_if(opposite, "true", "false"))
    })
}
