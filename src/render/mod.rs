//! The forms of a report.

pub mod gc_log;
pub mod ops;
