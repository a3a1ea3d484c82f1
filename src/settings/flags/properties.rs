//! Which `-D` properties jmem can promise to treat as a real JVM does.

/// The names that belong to the JDK start so. It acts on no others, but for those of `FIXED`.
const RESERVED: [&str; 5] = ["java.", "javax.", "jdk.", "sun.", "com.sun."];

pub const INTEGER_CACHE: &str = "java.lang.Integer.IntegerCache.high";

/// The JDK's own that are honoured, or that only concern what jmem's library doesn't have.
const ACCEPTED: [&str; 14] = [
    INTEGER_CACHE,
    "java.util.Arrays.useLegacyMergeSort",
    "java.util.concurrent.ForkJoinPool.common.parallelism",
    "java.awt.",
    "java.class.path",
    "java.library.path",
    "java.net.",
    "java.rmi.",
    "java.security.egd",
    "javax.net.",
    "jdk.attach.",
    "sun.java2d.",
    "sun.net.",
    "com.sun.management.jmxremote",
];

const UTF_8: &[&str] = &["UTF-8", "UTF8"];

/// Those for which jmem has only these values, which mean the same.
const FIXED: [(&str, &[&str]); 16] = [
    ("file.encoding", UTF_8),
    ("stdin.encoding", UTF_8),
    ("stdout.encoding", UTF_8),
    ("stderr.encoding", UTF_8),
    ("sun.jnu.encoding", UTF_8),
    ("sun.stdout.encoding", UTF_8),
    ("sun.stderr.encoding", UTF_8),
    ("user.language", &["en"]),
    ("user.country", &["US"]),
    ("user.region", &["US"]),
    ("user.timezone", &["UTC"]),
    ("user.dir", &["/"]),
    ("java.io.tmpdir", &["/tmp"]),
    ("file.separator", &["/"]),
    ("path.separator", &[":"]),
    ("line.separator", &["\n"]),
];

/// Why a run with this property might differ from a real one, if it might.
pub fn objection(name: &str, value: &str) -> Option<String> {
    if let Some((_, values)) = FIXED.iter().find(|(fixed, _)| *fixed == name) {
        let is_usual = values.iter().any(|usual| usual.eq_ignore_ascii_case(value));
        return (!is_usual).then(|| format!("Its `{name}` is always {:?}", values[0]));
    }
    let starts = |start: &&str| name.starts_with(start);
    (RESERVED.iter().any(starts) && !ACCEPTED.iter().any(starts))
        .then(|| "The JDK may act on this property, and jmem's library doesn't".to_owned())
}
