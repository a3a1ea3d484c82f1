//! How `java.lang` differs between releases.

use super::Release;

/// How strings and builders word an index that is out of range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoundsWording {
    /// `String index out of range: 5`
    Index,
    /// `index 5,length 3`
    Listed,
    /// `index 5, length 3`
    Spaced,
    /// `Index 5 out of bounds for length 3`
    Sentence,
}

/// The bytes that library methods leave on the heap besides their results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Litter {
    pub print: u64,
    pub println: u64,
    pub format: u64,
    pub format_specifier: u64,
    pub pattern: u64,
    pub split: u64,
}

/// An area that the management beans report on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pool {
    Eden,
    Survivor,
    Old,
    /// PermGen or Metaspace.
    Metadata,
    ClassSpace,
    Code,
}

impl Release {
    pub(super) fn lang_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "shared-substrings" => self.shares_substrings(),
            "compact-strings" => self.compact_strings(),
            "modules" => self.has_modules(),
            "string-hash32" => self == Release::Jdk7,
            "buffer-string-cache" => self.since(8),
            "reflective-nestmates" | "throwable-depth" => self.since(11),
            "spaced-missing-method" => !self.since(17),
            "string-zero-hash-flag" | "null-message-fields" | "strong-encapsulation" => {
                self.since(17)
            }
            "builder-latin1-flag" | "enum-hash-field" | "counted-argument-mismatch" => {
                self.since(21)
            }
            "named-receiver-mismatch" => self.since(25),
            "coder-thread-locals" => !self.since(17),
            "normalising-relativize" | "explained-missing-zone" | "dates-compare-by-getter" => {
                self.since(11)
            }
            "instants-with-offsets" | "monetary-grouping" => self.since(17),
            "whole-millis-between" | "carrying-compact-numbers" => self.since(21),
            "handle-based-fields" => self.since(21),
            "explained-currency-errors" => self.since(17),
            "new-locale-hash" => self.since(25),
            "verbose-thread-info" => self.since(11),
            _ => return None,
        })
    }

    /// A string's array holds one byte a character where that is enough.
    pub fn compact_strings(self) -> bool {
        self.since(11)
    }

    /// A substring points into the array of the string it came from.
    pub fn shares_substrings(self) -> bool {
        !self.since(7)
    }

    pub fn has_modules(self) -> bool {
        self.since(11)
    }

    /// `substring`, `trim` and `replace` give the pooled `""` for an empty result.
    pub fn pools_empty_results(self) -> bool {
        self.since(17)
    }

    pub fn pools_empty_builder(self) -> bool {
        self.pick([false, false, false, false, true, false, true])
    }

    /// Whether printing a number as this text gives a literal and not a new string.
    pub fn pools_number(self, text: &str) -> bool {
        match text {
            "NaN" | "Infinity" | "-Infinity" => self.since(8),
            "0.0" | "-0.0" => self.since(21),
            "-2147483648" | "-9223372036854775808" => !self.since(11),
            _ => false,
        }
    }

    /// Older releases print more digits than a large whole `float` or `double` needs.
    pub fn prints_shortest_decimals(self) -> bool {
        self.since(21)
    }

    /// `Math.sin`, `cos` and `tan` don't just call `StrictMath`.
    pub fn has_own_trigonometry(self) -> bool {
        self.since(11)
    }

    pub fn has_own_cbrt_and_tanh(self) -> bool {
        self.since(25)
    }

    pub fn bounds_wording(self) -> BoundsWording {
        use BoundsWording::{Index, Listed, Sentence, Spaced};
        self.pick([Index, Index, Index, Listed, Spaced, Sentence, Sentence])
    }

    /// A `NumberFormatException` names an unusual radix, and explains a null.
    pub fn explains_number_format(self) -> bool {
        self.since(17)
    }

    /// `parseDouble` quotes bad input with the spaces around it.
    pub fn quotes_untrimmed_number(self) -> bool {
        self.since(25)
    }

    /// Messages quote a format specifier with its `%`.
    pub fn quotes_percent_sign(self) -> bool {
        self.since(8)
    }

    /// `split` gives an empty first piece even when the match before it is empty.
    pub fn splits_off_empty_start(self) -> bool {
        !self.since(8)
    }

    /// In a regular expression, `\b` knows only the letters that `\w` does.
    pub fn has_ascii_word_boundaries(self) -> bool {
        self.since(21)
    }

    /// In a regular expression that ignores case, `\p{Lower}` and its like match either case.
    pub fn folds_case_properties(self) -> bool {
        self.since(17)
    }

    /// The zeroes that pad a `%a` leave room for its sign.
    pub fn pads_hex_float_with_sign(self) -> bool {
        self.since(17)
    }

    pub fn refuses_format_index_zero(self) -> bool {
        self.since(17)
    }

    /// Defining a class under a wrong name reports the two names the other way round.
    pub fn swaps_wrong_class_name(self) -> bool {
        self == Release::Jdk11
    }

    /// Whether the cache of `Integer`, or else of the other boxes, exists before `main`.
    pub fn has_box_cache_at_startup(self, integer: bool) -> bool {
        self.since(if integer { 8 } else { 21 })
    }

    /// The heap bytes that each started group of 32 frames in a stack trace costs.
    pub fn backtrace_chunk_size(self) -> usize {
        self.pick([256, 256, 488, 680, 680, 688, 688])
    }

    pub fn litter(self) -> Litter {
        Litter {
            print: self.pick([48, 48, 48, 48, 56, 56, 56]),
            println: self.pick([96, 96, 96, 96, 56, 56, 56]),
            format: self.pick([408, 408, 408, 456, 128, 144, 144]),
            format_specifier: self.pick([400, 400, 384, 184, 160, 128, 128]),
            pattern: self.pick([728, 728, 728, 856, 856, 808, 736]),
            split: self.pick([160, 160, 160, 112, 112, 112, 112]),
        }
    }

    /// The classes of the application loader and of its parent.
    pub fn built_in_loaders(self) -> [&'static str; 2] {
        if self.has_modules() {
            [
                "jdk/internal/loader/ClassLoaders$AppClassLoader",
                "jdk/internal/loader/ClassLoaders$PlatformClassLoader",
            ]
        } else {
            ["sun/misc/Launcher$AppClassLoader", "sun/misc/Launcher$ExtClassLoader"]
        }
    }

    /// In the order in which the JVM lists them.
    pub fn memory_pools(self) -> &'static [Pool] {
        use Pool::{ClassSpace, Code, Eden, Metadata, Old, Survivor};
        if self.since(11) {
            &[Metadata, Old, Eden, Survivor, ClassSpace, Code]
        } else if self.since(8) {
            &[Code, Metadata, ClassSpace, Eden, Survivor, Old]
        } else {
            &[Code, Eden, Survivor, Old, Metadata]
        }
    }

    /// How many classes a program that only prints a line loads, besides its own.
    pub fn classes_at_startup(self) -> u64 {
        self.pick([366, 366, 407, 430, 419, 443, 413])
    }

    /// The names and ids of the threads that the JVM has besides `main`. The first three are in all.
    pub fn service_threads(self) -> Vec<(&'static str, i64)> {
        let first = self.pick([2, 2, 2, 2, 2, 9, 12]);
        let names = ["Reference Handler", "Finalizer", "Signal Dispatcher"];
        let cleaner = self.pick([None, None, None, Some(7), Some(7), Some(15), Some(18)]);
        let notifier = self.pick([None, None, None, None, Some(8), Some(14), Some(17)]);
        let later = [("Common-Cleaner", cleaner), ("Notification Thread", notifier)];
        let later = later.into_iter().filter_map(|(name, id)| Some((name, id?)));
        names.into_iter().zip(first..).chain(later).collect()
    }

    /// Where the identity hash starts in the mark word.
    pub fn mark_hash_shift(self) -> u32 {
        if self.since(25) { 11 } else { 8 }
    }

    /// A lock that isn't contended changes only the mark word's last two bits.
    pub fn has_lightweight_locks(self) -> bool {
        self.since(25)
    }

    /// The milliseconds after the start from which locks are biased, unless a flag says otherwise.
    pub fn biased_locking_delay(self) -> Option<u64> {
        self.pick([Some(4000), Some(4000), Some(4000), Some(0), None, None, None])
    }

    pub fn class_file_version(self) -> u16 {
        self.number() as u16 + 44
    }

    /// The system properties that depend on the release.
    pub fn system_properties(self) -> Vec<(&'static str, String)> {
        let version = self.pick([
            "1.6.0_45",
            "1.7.0_161",
            "1.8.0_472",
            "11.0.30",
            "17.0.15",
            "21.0.10",
            "25.0.2",
        ]);
        let specification = self.pick(["1.6", "1.7", "1.8", "11", "17", "21", "25"]);
        let hotspot = ["20.45-b01", "24.161-b01", "25.472-b08"].map(Some);
        let hotspot = self.pick([hotspot[0], hotspot[1], hotspot[2], None, None, None, None]);
        let mut properties = vec![
            ("java.version", version.to_owned()),
            ("java.runtime.version", version.to_owned()),
            ("java.specification.version", specification.to_owned()),
            ("java.vm.specification.version", specification.to_owned()),
            ("java.vm.version", hotspot.unwrap_or(version).to_owned()),
            ("java.class.version", format!("{}.0", self.class_file_version())),
        ];
        if self.since(17) {
            properties.push(("native.encoding", "UTF-8".into()));
        }
        if self.since(21) {
            properties
                .extend(["stdout.encoding", "stderr.encoding"].map(|it| (it, "UTF-8".into())));
        }
        if self.has_modules() {
            properties.push(("jdk.debug", "release".into()));
        } else {
            properties
                .push(("sun.boot.class.path", "/jdk/lib/resources.jar:/jdk/lib/rt.jar".into()));
            properties.push(("java.ext.dirs", "/jdk/lib/ext:/usr/java/packages/lib/ext".into()));
        }
        properties
    }
}
