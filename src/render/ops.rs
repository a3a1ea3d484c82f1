//! The listing of ops.
