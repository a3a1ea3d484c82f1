//! The compile stage.
