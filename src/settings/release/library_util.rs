//! How collections, buffers and streams differ between releases.

use super::Release;

impl Release {
    pub(super) fn util_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "lazy-collection-tables" => self.since(7),
            _ => return None,
        })
    }
}
