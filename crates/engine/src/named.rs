//! Enums that have an id on the chain and a name for people.

use core::fmt;

/// Text that is neither an id nor a name of the enum that it was parsed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName {
    names: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected an id from 0 to {} or one of: ", self.names.len() - 1)?;
        f.write_str(&self.names.join(", "))
    }
}

impl core::error::Error for UnknownName {}

/// Reads an id, or a name in any letter case with any word separators.
pub fn parse<T: Copy>(
    text: &str,
    names: &'static [&'static str],
    values: &[T],
) -> Result<T, UnknownName> {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let text = text.trim();
    let named = || names.iter().position(|name| letters(text).eq(letters(name)));
    let id = text.parse().ok().or_else(named);
    id.and_then(|id| values.get(id).copied()).ok_or(UnknownName { names })
}

/// Declares an enum whose ids count from 0 in the order written.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("\"", $text, "\".")] $(#[$doc])* $variant,)+
        }

        impl $name {
            /// Every value, in id order.
            pub const ALL: [Self; Self::NAMES.len()] = [$(Self::$variant,)+];
            const NAMES: &[&str] = &[$($text,)+];

            /// The number that stands for this value on the chain.
            pub const fn id(self) -> u8 {
                self as u8
            }

            /// The value with this id, if there is one.
            pub fn from_id(id: u8) -> Option<Self> {
                Self::ALL.get(usize::from(id)).copied()
            }

            /// The name that people see.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Accepts the id, or the name in any letter case with spaces, hyphens or underscores.
        impl core::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::named::parse(text, Self::NAMES, &Self::ALL)
            }
        }
    };
}

pub(crate) use named_enum;
