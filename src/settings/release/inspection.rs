//! What it takes to look inside a real JVM of each release.

use super::Release;

impl Release {
    /// Flags that keep the JVM from warning of `sun.misc.Unsafe`, which would allocate.
    pub fn inspection_flags(self) -> &'static [&'static str] {
        const QUIET_REFLECTION: &[&str] = &["--illegal-access=deny"];
        const QUIET_UNSAFE: &[&str] = &["--sun-misc-unsafe-memory-access=allow"];
        self.pick([&[], &[], &[], QUIET_REFLECTION, &[], &[], QUIET_UNSAFE])
    }

    /// Whether its own javac takes a lambda, which jmem does on every release.
    pub fn has_lambdas(self) -> bool {
        self.since(8)
    }

    /// The same for `var`.
    pub fn has_var(self) -> bool {
        self.since(11)
    }

    /// Whether the real JDK has this one of the packages that a spec needn't import.
    pub fn has_package(self, package: &str) -> bool {
        package != "java.util.function" || self.since(8)
    }
}
