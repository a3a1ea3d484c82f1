//! The memory stage.
