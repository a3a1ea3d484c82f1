//! Tests of library_lang.
