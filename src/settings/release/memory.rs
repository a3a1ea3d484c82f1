//! How the heap, the method area and their logs differ between releases.
