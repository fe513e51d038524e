//! The settings that several kinds of selection have, each declared once.

/// Declares a struct of settings in which `..order`, `..items` and the like stand for the fields
/// below. Unlike a group they stay flat, so that every selection has its `sort` and its `top`.
macro_rules! with_shared_fields {
    (@ $head:tt [$($done:tt)*] ..order, $($rest:tt)*) => {
        with_shared_fields!(@ $head [$($done)*
            /// Sort by a column, the strongest first.
            #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
            pub sort: Option<cooccur_patterns::Sort>,
            /// Sort the other way.
            #[cfg_attr(feature = "clap", arg(long))]
            pub reverse: bool,
            /// Keep only so many results from the front.
            #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
            pub top: Option<usize>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] ..redundancy, $($rest:tt)*) => {
        with_shared_fields!(@ $head [$($done)*
            /// Drop a rule if one with a part of its left side is at least as confident.
            #[cfg_attr(feature = "clap", arg(long))]
            pub drop_redundant: bool,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] ..bounds, $($rest:tt)*) => {
        with_shared_fields!(@ $head [$($done)*
            /// Lower bounds on any columns, such as ratio=2.
            #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN=VALUE"))]
            pub min: Vec<$crate::Bound>,
            /// Upper bounds on any columns, such as count=100.
            #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN=VALUE"))]
            pub max: Vec<$crate::Bound>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] ..items, $($rest:tt)*) => {
        with_shared_fields!(@ $head [$($done)*
            /// A result holds all of these items. Each may be a pattern such as 'tea*', or
            /// COLUMN=VALUE.
            #[cfg_attr(feature = "clap", arg(long = "with", value_name = "ITEM"))]
            pub with_all: Vec<String>,
            /// A result holds at least one of these items.
            #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
            pub with_any: Option<Vec<String>>,
            /// A result holds nothing but these items.
            #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
            pub only: Option<Vec<String>>,
            /// A result holds none of these items.
            #[cfg_attr(feature = "clap", arg(long, value_name = "ITEM"))]
            pub without: Vec<String>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $(#$attribute:tt)* pub $field:ident: $type:ty, $($rest:tt)*) => {
        with_shared_fields!(@ $head [$($done)* $(#$attribute)* pub $field: $type,] $($rest)*);
    };
    (@ [$($head:tt)*] [$($done:tt)*]) => { $($head)* { $($done)* } };
    ($(#$attribute:tt)* pub struct $name:ident { $($fields:tt)* }) => {
        with_shared_fields!(@ [$(#$attribute)* pub struct $name] [] $($fields)*);
    };
}

pub(crate) use with_shared_fields;
