//! The words of the page.

use cooccur_message::printable;
use cooccur_patterns::Column;

/// What the page calls the data's rows and items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Words {
    Shop,
    /// For a table, whose items are such as `age=young`.
    Table,
}

impl Words {
    /// One of the page's own texts, which are written for a shop.
    pub(super) fn say(self, text: &'static str) -> String {
        const FOR_TABLES: [(&str, &str); 7] = [
            ("is bought", "goes"),
            ("basket", "row"),
            ("Basket", "Row"),
            ("product", "value"),
            ("Product", "Value"),
            ("bought", "found"),
            ("Bought", "Found"),
        ];
        let changes = FOR_TABLES.iter().filter(|_| self == Self::Table);
        changes.fold(text.to_owned(), |text, (shop, table)| text.replace(shop, table))
    }
}

/// A user's text, safe to show and of at most `most` characters before an ellipsis.
pub(super) fn clipped(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// The title of a measure that has no plainer name.
pub(super) fn title_of(column: Column) -> String {
    let (first, rest) = column.name().split_at(1);
    first.to_uppercase() + &rest.replace('_', " ")
}
