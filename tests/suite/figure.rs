//! Tests of figure.
