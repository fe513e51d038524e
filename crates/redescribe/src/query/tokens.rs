//! The words and signs of a query, and how a word is spelled so that it reads back.

use std::borrow::Cow;

use super::Operator;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name, a category or a number: all up to the next sign, trimmed.
    Word(&'a str),
    /// A name or a category in double quotes.
    Quoted(String),
    /// A quote that is never closed.
    Unclosed,
    Join(Operator),
    Not,
    AtMost,
    AtLeast,
    Is,
    IsNot,
    /// A bracket of any kind, or a comma.
    Mark(char),
    End,
}

fn sign(c: char) -> Option<Token<'static>> {
    Some(match c {
        '&' | '∧' => Token::Join(Operator::And),
        '|' | '∨' => Token::Join(Operator::Or),
        '!' | '¬' => Token::Not,
        '<' | '≤' => Token::AtMost,
        '>' | '≥' => Token::AtLeast,
        '=' | '∈' => Token::Is,
        '≠' | '∉' => Token::IsNot,
        '(' | ')' | '[' | ']' | '{' | '}' | ',' => Token::Mark(c),
        _ => return None,
    })
}

/// The first token of `text`, which starts with no white space, and its length in bytes.
pub(super) fn first(text: &str) -> (Token<'_>, usize) {
    let Some(c) = text.chars().next() else { return (Token::End, 0) };
    match (text.get(..2), sign(c)) {
        (Some("!="), _) => (Token::IsNot, 2),
        (Some("<="), _) => (Token::AtMost, 2),
        (Some(">="), _) => (Token::AtLeast, 2),
        (_, Some(sign)) => (sign, c.len_utf8()),
        _ if c == '"' => quoted(text),
        _ => {
            let len = text.find(|c| sign(c).is_some()).unwrap_or(text.len());
            (Token::Word(text[..len].trim_end()), len)
        }
    }
}

/// Each character that is escaped within quotes, and its letter after the backslash.
const ESCAPES: [(char, char); 5] =
    [('"', '"'), ('\\', '\\'), ('\t', 't'), ('\n', 'n'), ('\r', 'r')];

fn quoted(text: &str) -> (Token<'_>, usize) {
    let (mut word, mut chars) = (String::new(), text.char_indices().skip(1).peekable());
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map(|&(_, next)| next);
        match ESCAPES.iter().find(|&&(_, letter)| c == '\\' && next == Some(letter)) {
            Some(&(escaped, _)) => word.extend(chars.next().map(|_| escaped)),
            None if c == '"' => return (Token::Quoted(word), at + 1),
            None => word.push(c),
        }
    }
    (Token::Unclosed, text.len())
}

/// Whether `word` reads back as itself without quotes, also from a tab-separated file.
pub(super) fn is_plain(word: &str) -> bool {
    word.trim_start() == word
        && first(word).0 == Token::Word(word)
        && !word.contains(['\t', '\n', '\r'])
}

/// `word`, in quotes if it needs them.
pub(super) fn spelled(word: &str) -> Cow<'_, str> {
    if is_plain(word) {
        return word.into();
    }
    let escape = |c: char| match ESCAPES.iter().find(|&&(escaped, _)| escaped == c) {
        Some((_, letter)) => format!("\\{letter}"),
        None => c.into(),
    };
    format!("\"{}\"", word.chars().map(escape).collect::<String>()).into()
}

/// The value of a word that is a bound, such as `-1.5e3`. Too large a one is infinite.
pub(super) fn number(word: &str) -> Option<f64> {
    let word = word.replace('−', "-");
    word.parse().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit()))
}

/// The digits of a word such as `v12`.
pub(super) fn variable_number(word: &str) -> Option<&str> {
    word.strip_prefix('v').filter(|it| !it.is_empty() && it.bytes().all(|b| b.is_ascii_digit()))
}
