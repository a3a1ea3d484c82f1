//! Front matter, flags and releases.

pub mod release;

pub use release::Release;
