//! No root is forgotten, and none is kept too long.

use std::fs;

use jmem::machine::{Options, Watch};
use jmem::report::{Report, Stream};
use rayon::prelude::*;

use super::{output, run_all};
use crate::support::files;

#[test]
fn verifying_roots_and_watching_change_no_result() {
    check_under_strain("tests/cases/machine");
}

#[test]
#[ignore = "slow"]
fn nor_do_they_change_a_lesson() {
    check_under_strain("tests/cases/language");
}

/// These depend on their own flags, which the strained run would not get.
const WITH_FLAGS: &[&str] = &[
    "ErrorsWhileUnwinding",
    "DirectBufferQuota",
    "MirrorRoomRecursion",
    "PauseForTheProfiler",
    "ScanArchiveFillsHeap",
];

fn check_under_strain(folder: &str) {
    let mut cases = files(folder, "java");
    cases.retain(|case| !WITH_FLAGS.iter().any(|name| case.ends_with(format!("{name}.java"))));
    cases.par_iter().for_each(|case| {
        let (name, source) =
            (case.file_name().unwrap().to_str().unwrap(), fs::read_to_string(case).unwrap());
        let result = |options| {
            let report: Report =
                run_all(name, &source, Options { observe: false, ..options }).remove(0);
            (report.output(Stream::Out), report.exit_status)
        };
        let strained = Options { verify_roots: true, watch: Watch::EveryOp, ..Options::default() };
        assert_eq!(result(strained), result(Options::default()), "{name}");
    });
}

#[test]
fn a_waiting_operand_is_a_root() {
    let spec = "class Noisy { protected void finalize() { System.out.print(\"finalized \"); } }
        Object collect() { gc full; System.out.print(\"collected \"); return null; }
        void both(Object a, Object b) {}
        Object local = new Noisy();
        both(local, (local = null) == collect());
        collect();";
    assert_eq!(output(spec), "collected finalized collected ");
}

#[test]
fn a_copy_is_unloaded_with_its_loader_but_not_while_it_runs() {
    let spec = "import java.lang.ref.WeakReference;
        public class Plugin { public static void work() { System.gc(); } }
        WeakReference<Class<?>> copy = new WeakReference<>(loadCopy(Plugin.class));
        copy.get().getMethod(\"work\").invoke(null);
        System.out.print(copy.get() == null);
        gc minor;
        System.out.print(copy.get() == null);
        gc full;
        System.out.print(copy.get() == null);";
    assert_eq!(output(spec), "falsefalsetrue");
}
