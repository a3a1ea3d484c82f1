//! The words of the exercise.
