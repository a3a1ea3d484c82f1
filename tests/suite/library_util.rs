//! Tests of library_util.
