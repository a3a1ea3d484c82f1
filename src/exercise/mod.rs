//! Worksheets and answer keys.
