//! A run as one offline page to step through.
