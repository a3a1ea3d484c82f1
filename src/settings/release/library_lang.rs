//! How `java.lang` differs between releases.

use super::Release;

impl Release {
    pub(super) fn lang_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "shared-substrings" => !self.since(7),
            "string-hash32" => self == Release::Jdk7,
            "buffer-string-cache" => self.since(8),
            "compact-strings" | "modules" | "reflective-nestmates" | "throwable-depth" => {
                self.since(11)
            }
            "spaced-missing-method" => !self.since(17),
            "string-zero-hash-flag" | "null-message-fields" | "strong-encapsulation" => {
                self.since(17)
            }
            "builder-latin1-flag" | "enum-hash-field" | "counted-argument-mismatch" => {
                self.since(21)
            }
            "named-receiver-mismatch" => self.since(25),
            _ => return None,
        })
    }
}
