//! Modes and difficulties as enums.

/// One of a fixed list of things that a player can pick. [`choices!`](crate::choices) implements it.
pub trait Choice: Copy + 'static {
    /// All of them, in the order of the menu.
    const ALL: &[Self];
    /// Their names in menus, flags and stored files, in the same order.
    const NAMES: &[&str];

    /// Its name.
    fn name(self) -> &'static str;

    /// The one of that name.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }
}

/// Declares an enum of modes or difficulties, with the name of each. It is `Copy`, `Debug`, `Eq` and `Ord`.
///
/// ```
/// use metagine_sim::{Choice, Result, Setup, choices};
///
/// choices! {
///     enum Mode {
///         Story = "story",
///         TimeAttack = "time attack",
///     }
/// }
///
/// const MODES: &[&str] = Mode::NAMES; // in `impl Game`
///
/// fn seconds(setup: &Setup) -> Result<Option<u32>> {
///     Ok(match setup.mode()? {
///         Mode::Story => None,
///         Mode::TimeAttack => Some(120),
///     })
/// }
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $kind:ident { $($(#[$note:meta])* $variant:ident = $name:literal),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $visibility enum $kind {
            $($(#[$note])* $variant),+
        }

        impl $crate::Choice for $kind {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($name),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl From<$kind> for String {
            fn from(choice: $kind) -> Self {
                $crate::Choice::name(choice).into()
            }
        }
    };
}
