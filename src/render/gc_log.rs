//! The GC log.
