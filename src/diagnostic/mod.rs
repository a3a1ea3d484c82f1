//! The diagnostic stage.
