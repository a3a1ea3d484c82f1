//! How threads, frames and run-time errors differ between releases.

use super::Release;

impl Release {
    pub(super) fn runtime_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "thread-field-holder" => self.since(21),
            _ => return None,
        })
    }
}
