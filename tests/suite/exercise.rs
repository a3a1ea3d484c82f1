//! Tests of exercise.
