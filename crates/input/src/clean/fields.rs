//! The columns that settings name.

use std::fmt::Write;

use cooccur_message::{Choice, Message, listed, message, quoted, setting};

use super::dates::{self, DatePart};
use crate::columns::{Cell, Conventions};
use crate::names::same_name;
use crate::{DateOrder, Problem};

/// A column, or a part of its dates.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) column: usize,
    /// Such as `date:month`.
    pub(crate) name: String,
    pub(crate) part: Option<DatePart>,
    pub(crate) order: Option<DateOrder>,
}

impl Field {
    pub(crate) fn whole(column: usize, name: String) -> Self {
        Self { column, name, part: None, order: None }
    }

    /// Its value in `cell`, or nothing if that is missing.
    #[inline]
    pub(crate) fn text<'a>(
        &self,
        cell: Cell<'a>,
        conventions: &Conventions,
        buffer: &'a mut String,
    ) -> Result<&'a str, Problem> {
        let Some(part) = self.part else { return Ok(conventions.text(cell, buffer)) };
        let time = dates::read(cell, self, conventions, buffer)?;
        buffer.clear();
        time.iter().for_each(|&time| write!(buffer, "{}", part.of(time)).expect("any text fits"));
        Ok(buffer)
    }
}

/// Finds columns by name or position, and remembers all that are not there.
pub(crate) struct Finder<'a> {
    names: &'a [&'a str],
    unknown: Vec<Message>,
    doubt: Option<Problem>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(names: &'a [&'a str]) -> Self {
        Self { names, unknown: Vec::new(), doubt: None }
    }

    /// The columns called `name`, if need be in another letter case, or else the one at that position.
    fn matches(&self, name: &str) -> Vec<usize> {
        let called = |same: fn(&str, &str) -> bool| {
            Vec::from_iter((0..self.names.len()).filter(|&at| same(self.names[at], name)))
        };
        let position = name.parse().ok().filter(|at: &usize| (1..=self.names.len()).contains(at));
        let found = [|one: &str, other: &str| one == other, same_name].into_iter().map(called);
        found
            .chain([Vec::from_iter(position.map(|at| at - 1))])
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }

    /// The first column that has this `name`, which is never taken for a position.
    pub(crate) fn called(&self, name: &str) -> Option<usize> {
        self.matches(name).into_iter().find(|&column| same_name(self.names[column], name))
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        !self.matches(dates::split_part(name).0).is_empty() || !self.matches(name).is_empty()
    }

    /// The column that the setting `option` gives by `name`. It means nothing if
    /// [`Finder::finish`] fails.
    pub(crate) fn column(&mut self, option: &str, name: &str) -> usize {
        let matches = self.matches(name);
        let by_position =
            |at: &usize| Choice::new([setting(option).text(at + 1)], "by its position");
        match matches.len() {
            0 => self.unknown.push(message!("{}", setting(option).text(name))),
            1 => {}
            _ => {
                let doubt = format!("several columns are called {}", quoted(name));
                self.doubt =
                    Some(Problem::ambiguous(doubt, matches.iter().take(10).map(by_position)));
            }
        }
        matches.first().copied().unwrap_or(0)
    }

    pub(crate) fn columns(&mut self, option: &str, names: &[String]) -> Vec<usize> {
        names.iter().map(|name| self.column(option, name)).collect()
    }

    /// The same for a name that may end in a part of a date, as `sold:month` does.
    pub(crate) fn field(&mut self, option: &str, name: &str) -> Field {
        let (own, part) =
            if self.matches(name).is_empty() { dates::split_part(name) } else { (name, None) };
        let column = self.column(option, own);
        let own = self.names.get(column).copied().filter(|name| !name.is_empty()).unwrap_or(own);
        let name = part.map_or(own.to_owned(), |part| format!("{own}:{}", part.name()));
        Field { column, name, part, order: None }
    }

    /// Fails with every name that was not found.
    pub(crate) fn finish(self) -> Result<(), Problem> {
        let verb = if self.unknown.len() == 1 { "matches" } else { "match" };
        let known = Vec::from_iter((0..self.names.len()).map(|at| match self.names[at] {
            "" => (at + 1).to_string(),
            name => name.to_owned(),
        }));
        match self.unknown.into_iter().reduce(|all, one| message!("{} and {}", all, one)) {
            Some(unknown) => {
                Err(message!("{} {} none of {}", unknown, verb, listed(&known, 30)).into())
            }
            None => self.doubt.map_or(Ok(()), Err),
        }
    }

    /// How a setting can name `column`: by its name if that is safe to paste, or else by its position.
    pub(crate) fn argument(&self, column: usize) -> String {
        const LONGEST_NAME: usize = 60;
        let name = self.names[column];
        let is_plain = (1..=LONGEST_NAME).contains(&name.len())
            && !name.starts_with('-')
            && !name.contains("  ")
            && !name.contains(char::is_control);
        let position = (column + 1).to_string();
        let is_own = |text: &str| self.matches(text) == [column];
        if (is_plain && is_own(name)) || !is_own(&position) { name.to_owned() } else { position }
    }
}
