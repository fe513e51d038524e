//! What the settings of all searches have in common.

/// Defines methods that each set the field of their name.
macro_rules! setters {
    ($($name:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($name), "`](field@Self::", stringify!($name), ").")]
        #[must_use]
        pub fn $name(self, $name: $type) -> Self {
            Self { $name, ..self }
        }
    )*};
}

/// Defines the type of settings that have passed their `check`.
macro_rules! checked {
    ($name:ident($settings:ident)) => {
        #[doc = concat!("[`", stringify!($settings), "`] that has passed its check, and can run.")]
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name($settings);

        impl std::ops::Deref for $name {
            type Target = $settings;

            fn deref(&self) -> &$settings {
                &self.0
            }
        }
    };
}

pub(crate) use {checked, setters};
