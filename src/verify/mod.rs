//! Runs a spec on a real JDK, and compares.
