//! How collections, buffers and streams differ between releases.

use super::Release;

impl Release {
    pub(super) fn util_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "lazy-collection-tables" => self.since(7),
            "alternative-hashing" => self == Release::Jdk7,
            "tree-bins" => self.since(8),
            "checked-map-callbacks" => self.since(11),
            "stored-hash-removal" => self.since(11),
            "concurrent-properties" => self.since(11),
            "deque-any-length" => self.since(11),
            "uniform-index-messages" => self.since(11),
            "internal-cleaner" => self.since(11),
            "explained-buffer-errors" => self.since(11),
            "explained-decimal-errors" => self.since(11),
            "count-without-traversal" => self.since(11),
            "explained-duplicate-keys" => self.since(11),
            "larger-set-absorbs" => self.since(11),
            "sized-slices" => self.since(17),
            "random-generators" => self.since(17),
            "subtracted-compensation" => self.since(17),
            "deque-spare-slot" => self.since(17),
            "buffer-segments" => self.since(17),
            "exact-map-presizing" => self.since(21),
            "sequenced-collections" => self.since(21),
            "idempotent-wrappers" => self.since(17),
            "deep-run-invariant" => self.since(11),
            "timsort" => self.since(7),
            "recursive-update-check" => self.since(11),
            "array-iterator" => self.since(11),
            "presizing-put-all" => self.since(25),
            "bulk-heap-removal" => self.since(11),
            "lazy-stream-buffers" => self.since(21),
            "immutable-ends" => self.since(25),
            "annotation-source-values" => self.since(11),
            "annotation-lone-value" => self.since(17),
            "annotation-canonical-names" => self.since(21),
            "proxy-modules" => self.since(17),
            "generic-string-bounds" => self.since(17),
            "generic-string-sealing" => self.since(25),
            "explained-fork-results" => self.since(25),
            "cldr-formats" => self.since(11),
            _ => return None,
        })
    }
}
