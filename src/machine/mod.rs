//! The machine stage.
