//! The keys that say what a map shows and how it is drawn, for a whole spec or one `snapshot`.

use std::ops::RangeInclusive;

use super::front::Placed;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum View {
    /// The runtime data areas.
    #[default]
    Areas,
    /// Frames, statics and objects, as a first course draws them.
    Objects,
}

/// What the objects view shows of one of the library's collections.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Collections {
    #[default]
    Contents,
    Internals,
}

/// `None` leaves a key to the layer below.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Picture {
    pub view: Option<View>,
    /// Names of variables, statics, tracked objects or classes. None at all is no focus.
    pub focus: Option<Vec<Placed<String>>>,
    pub width: Option<u32>,
    pub collections: Option<Collections>,
    pub max_objects: Option<u32>,
    pub max_elements: Option<u32>,
}

impl Picture {
    pub const WIDTHS: RangeInclusive<u32> = 280..=10_000;
    /// Of `max_objects` and `max_elements`.
    pub const COUNTS: RangeInclusive<u32> = 1..=500;

    #[must_use]
    pub fn over(self, defaults: Picture) -> Picture {
        Picture {
            view: self.view.or(defaults.view),
            focus: self.focus.or(defaults.focus),
            width: self.width.or(defaults.width),
            collections: self.collections.or(defaults.collections),
            max_objects: self.max_objects.or(defaults.max_objects),
            max_elements: self.max_elements.or(defaults.max_elements),
        }
    }

    pub fn focus(&self) -> &[Placed<String>] {
        self.focus.as_deref().unwrap_or_default()
    }
}
