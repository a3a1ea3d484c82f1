//! Tests of stepper.
