//! The lesson stage.
