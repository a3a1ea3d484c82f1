//! How `java.lang` differs between releases.

use super::Release;

impl Release {
    pub(super) fn lang_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "compact-strings" => self.since(11),
            _ => return None,
        })
    }
}
