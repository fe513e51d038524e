//! From text to a query.

use std::fmt;

use cooccur_table::{ColumnKind, Interval, Predicate, Table};

use super::tokens::{self, Token};
use super::{Literal, Query};

/// Why text is not a query. It shows the text, with a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryError {
    /// The place, in characters from 1.
    pub column: usize,
    /// What is wrong there.
    pub reason: String,
    /// The text up to the place, and from it on, both cut short.
    excerpt: [String; 2],
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { column, reason, excerpt: [before, after] } = self;
        let indent = before.chars().count();
        write!(f, "at character {column}, {reason}\n  {before}{after}\n  {:indent$}^", "")
    }
}

impl std::error::Error for QueryError {}

impl Query {
    /// Reads a query over the variables of `table`, in ASCII or Unicode, by number or by name.
    ///
    /// `<` and `>` include their bound. A variable must exist and be of its literal's type, and
    /// `&` and `|` may only meet across parentheses.
    pub fn parse(text: &str, table: &Table) -> Result<Self, QueryError> {
        let mut parser = Parser { text, table, token: Token::End, at: 0, end: 0 };
        parser.advance();
        if text.chars().filter(|c| !c.is_whitespace()).eq("[]".chars()) {
            return Ok(Self::Empty);
        }
        let query = parser.query(0)?;
        parser.expect(&Token::End, "`&`, `|` or the end")?;
        Ok(query)
    }

    fn negate_if(mut self, flips: bool) -> Self {
        if let Self::Literal(Literal { negated, .. }) | Self::Group { negated, .. } = &mut self {
            *negated ^= flips;
        }
        self
    }
}

struct Parser<'a> {
    text: &'a str,
    table: &'a Table,
    /// The next token, and the bytes at which it starts and ends.
    token: Token<'a>,
    at: usize,
    end: usize,
}

type Parsed<T> = Result<T, QueryError>;

impl Parser<'_> {
    fn advance(&mut self) {
        let rest = self.text[self.end..].trim_start();
        let (token, len) = tokens::first(rest);
        self.at = self.text.len() - rest.len();
        (self.token, self.end) = (token, self.at + len);
    }

    fn eat(&mut self, token: &Token<'_>) -> bool {
        let is_next = self.token == *token;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn expect(&mut self, token: &Token<'_>, what: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, what: &str) -> QueryError {
        match self.token {
            Token::Unclosed => self.error(self.at, "this quote is never closed"),
            Token::End => self.error(self.at, format!("the query ends where it needs {what}")),
            _ => self.error(self.at, format!("expected {what}")),
        }
    }

    fn error(&self, at: usize, reason: impl Into<String>) -> QueryError {
        const SHOWN: usize = 60;
        let (before, after) = self.text.split_at(at);
        let column = before.chars().count() + 1;
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let before = before.chars().skip(column.saturating_sub(SHOWN)).map(visible).collect();
        let after = after.chars().take(SHOWN).map(visible).collect();
        QueryError { column, reason: reason.into(), excerpt: [before, after] }
    }

    fn query(&mut self, depth: usize) -> Parsed<Query> {
        let first = self.part(depth)?;
        let Token::Join(operator) = self.token else { return Ok(first) };
        let mut parts = vec![first];
        while self.eat(&Token::Join(operator)) {
            parts.push(self.part(depth)?);
        }
        if matches!(self.token, Token::Join(_)) {
            let reason = "`&` and `|` are mixed; add parentheses, as in ( a & b ) | c";
            return Err(self.error(self.at, reason));
        }
        Ok(Query::Group { operator, parts, negated: false })
    }

    fn part(&mut self, depth: usize) -> Parsed<Query> {
        let negated = self.negate();
        let start = self.at;
        let part = if self.eat(&Token::Mark('(')) {
            if depth == Query::MAX_DEPTH {
                return Err(self.error(start, format!("parentheses nest more than {depth} deep")));
            }
            let group = self.query(depth + 1)?;
            self.expect(&Token::Mark(')'), "`&`, `|` or `)`")?;
            group
        } else if self.eat(&Token::Mark('[')) {
            let negated = self.negate();
            let literal = self.literal()?;
            self.expect(&Token::Mark(']'), "`]`")?;
            Query::Literal(literal).negate_if(negated)
        } else {
            Query::Literal(self.literal()?)
        };
        Ok(part.negate_if(negated))
    }

    /// Whether an odd number of `!` follows.
    fn negate(&mut self) -> bool {
        std::iter::from_fn(|| self.eat(&Token::Not).then_some(())).count() % 2 == 1
    }

    fn literal(&mut self) -> Parsed<Literal> {
        let start = self.at;
        let mut first = None;
        if matches!(self.token, Token::Word(word) if tokens::number(word).is_some()) {
            let bound = self.bound()?;
            let rises = self.comparison().ok_or_else(|| self.expected("`<` or `>`"))?;
            first = Some((bound, rises));
        }
        let named_at = self.at;
        let variable = self.variable()?;
        let negated = first.is_none() && self.eat(&Token::IsNot);
        let (predicate, kind) = if negated || (first.is_none() && self.eat(&Token::Is)) {
            (Predicate::OneOf(self.categories()?), ColumnKind::Categorical)
        } else if let Some(interval) = self.interval(first, start)? {
            (Predicate::Within(interval), ColumnKind::Numeric)
        } else {
            (Predicate::True, ColumnKind::Boolean)
        };
        let column = &self.table.columns()[variable];
        let found = column.values.kind();
        if found != kind {
            let form = match found {
                ColumnKind::Boolean => format!("v{variable} or ! v{variable}"),
                ColumnKind::Numeric => format!("v{variable}<2 or 1<v{variable}<2"),
                ColumnKind::Categorical => format!("v{variable}=a or v{variable}={{a,b}}"),
            };
            let name = &column.name;
            let reason =
                format!("{name:?} is {found}, but this literal is {kind}; write it like {form}");
            return Err(self.error(named_at, reason));
        }
        Ok(Literal { variable, predicate, negated })
    }

    /// Takes a `<`, which gives true, or a `>`.
    fn comparison(&mut self) -> Option<bool> {
        (self.eat(&Token::AtMost).then_some(true))
            .or_else(|| self.eat(&Token::AtLeast).then_some(false))
    }

    /// The interval of the bound `first`, which stood before the variable, and of one after it.
    fn interval(&mut self, first: Option<(f64, bool)>, start: usize) -> Parsed<Option<Interval>> {
        let (sign_at, second) = (self.at, self.comparison());
        let Some(rises) = first.map(|(_, rises)| rises).or(second) else { return Ok(None) };
        if second == Some(!rises) {
            return Err(self.error(sign_at, "the two signs of an interval must point one way"));
        }
        let [before, after] =
            [first.map(|(bound, _)| bound), second.map(|_| self.bound()).transpose()?];
        let (low, high) = if rises { (before, after) } else { (after, before) };
        let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
        if low > high {
            return Err(self.error(start, "the interval's lower bound is above its upper bound"));
        }
        Ok(Some(Interval::closed(low, high)))
    }

    fn bound(&mut self) -> Parsed<f64> {
        let number = if let Token::Word(word) = self.token { tokens::number(word) } else { None };
        let number = number.filter(|number| number.is_finite());
        let number = number.ok_or_else(|| self.expected("a finite number, such as -1.5 or 2e3"))?;
        self.advance();
        Ok(number)
    }

    fn variable(&mut self) -> Parsed<usize> {
        let (at, count) = (self.at, self.table.columns().len());
        let digits =
            if let Token::Word(word) = self.token { tokens::variable_number(word) } else { None };
        let name = self.word("a variable")?;
        let numbered = digits.and_then(|digits| digits.parse().ok()).filter(|&it| it < count);
        match numbered.map_or_else(|| self.table.position(&name), Ok) {
            Ok(variable) => Ok(variable),
            Err(_) if digits.is_some() => {
                let last = count.saturating_sub(1);
                Err(self
                    .error(at, format!("there is no such variable; this side has v0 to v{last}")))
            }
            Err(error) => Err(self.error(at, error.to_string())),
        }
    }

    fn categories(&mut self) -> Parsed<Vec<String>> {
        let is_set = self.eat(&Token::Mark('{'));
        let mut labels = vec![self.word("a category")?];
        if is_set {
            while self.eat(&Token::Mark(',')) {
                labels.push(self.word("a category")?);
            }
            self.expect(&Token::Mark('}'), "`,` or `}`")?;
        }
        labels.sort_unstable();
        labels.dedup();
        Ok(labels)
    }

    fn word(&mut self, what: &str) -> Parsed<String> {
        let word = match &self.token {
            Token::Word(word) => (*word).to_owned(),
            Token::Quoted(word) => word.clone(),
            _ => return Err(self.expected(what)),
        };
        self.advance();
        Ok(word)
    }
}
