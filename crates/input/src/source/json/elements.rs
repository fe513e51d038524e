//! Finding the lists and objects of a JSON text, without parsing them.

use std::ops::Range;

/// The spans of the whole lists and objects in a text, each with any key that stands before it.
pub(super) struct Elements<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Elements<'a> {
    pub(super) fn of(text: &'a [u8]) -> Self {
        Self { text, position: 0 }
    }

    /// Where the text starts that no element has taken.
    pub(super) fn position(&self) -> usize {
        self.position
    }
}

impl Iterator for Elements<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let is_between = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b',';
        self.position += self.text[self.position..].iter().take_while(is_between).count();
        let (mut at, mut depth) = (self.position, 0_usize);
        loop {
            at += 1;
            match self.text.get(at - 1)? {
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth == 1 => {
                    return Some(std::mem::replace(&mut self.position, at)..at);
                }
                b']' | b'}' => depth = depth.checked_sub(1)?,
                b'"' => loop {
                    at += 1;
                    match self.text.get(at - 1)? {
                        b'"' => break,
                        b'\\' => at += 1,
                        _ => {}
                    }
                },
                _ => {}
            }
        }
    }
}
