//! The harness stage.
