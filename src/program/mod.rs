//! The program stage.
