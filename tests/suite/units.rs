//! Sizes and counts as people read them.

use jmem::render::units::{grouped, size};

#[test]
fn whole_sizes_are_exact() {
    assert_eq!(size(1023), "1023 B");
    assert_eq!(size(8 << 20), "8 MiB");
    assert_eq!(size((8 << 20) + 16), "8.0 MiB");
    assert_eq!(size(361_370), "352.9 KiB");
}

#[test]
fn counts_are_grouped() {
    assert_eq!(grouped(999), "999");
    assert_eq!(grouped(1_002_030), "1,002,030");
}
