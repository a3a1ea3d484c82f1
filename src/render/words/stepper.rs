//! The words of the stepper.
