//! G1's log in each format, for a program that has every kind of pause.

use std::collections::BTreeSet;
use std::path::Path;

use fancy_regex::Regex;

use super::logs::{folder_with, form, log_of_pauses};
use crate::support::{JDKS, finish, jdk_tool};

const PROGRAM: &str = "
public class Pauses {
    static byte[][] kept = new byte[60][];

    static void fill(int regions) {
        for (int i = 0; i < 2 * regions; i++) { byte[] unused = new byte[350 << 10]; }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 16; i++) kept[i] = new byte[400 << 10];
        fill(4);
        for (int i = 0; i < 16; i += 2) kept[i] = null;
        byte[] humongous = new byte[12 << 20];
        Thread.sleep(300);
        fill(12);
        System.gc();
    }
}";
const JVM: &str = "-Xint -XX:-UseTLAB -XX:+UseG1GC -XX:ParallelGCThreads=1 -Xms40m -Xmx40m -Xmn4m \
                   -XX:MaxTenuringThreshold=1 -XX:InitiatingHeapOccupancyPercent=20";

fn log(folder: &Path, jdk: u32, flags: &str) -> String {
    log_of_pauses(folder, jdk, &format!("{JVM} {flags}"))
}

#[test]
fn formats() {
    let folder = folder_with(PROGRAM);
    let runs =
        [(8, "-verbose:gc"), (11, "-Xlog:gc:stdout:none"), (25, "-Xlog:gc,gc+exit:stdout:tags")];
    let times = Regex::new(r"\d+\.\d+").unwrap();
    let logs = runs.map(|(jdk, flags)| {
        format!("== JDK {jdk} {flags}\n{}", times.replace_all(&log(folder.path(), jdk, flags), "_"))
    });
    insta::assert_snapshot!(logs.join("\n"));
}

/// The order of the lines depends on time, so only which lines occur is compared.
#[test]
#[ignore = "needs JDKs"]
fn lines_have_the_forms_of_real_ones() {
    let folder = folder_with(PROGRAM);
    let legacy =
        ["-verbose:gc", "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -XX:+PrintHeapAtGC"];
    let unified = ["-verbose:gc", "-Xlog:gc*,gc+age=trace:stdout:level,tags"];
    let jdks: Vec<u32> = JDKS.into_iter().filter(|&jdk| jdk >= 8).collect();
    assert_eq!(
        finish(jdk_tool(jdks[0], "javac").current_dir(&folder).arg("Pauses.java")).status,
        0
    );
    for jdk in jdks {
        for flags in if jdk == 8 { legacy } else { unified } {
            let mut java = jdk_tool(jdk, "java");
            java.current_dir(&folder).args(JVM.split(' ')).args(flags.split(' ')).arg("Pauses");
            let [real, own] = [finish(&mut java).stdout, log(folder.path(), jdk, flags)]
                .map(|log| form(&log).lines().map(str::to_owned).collect::<BTreeSet<_>>());
            // JDK 8's details break Remark's line up by its inner phases, which are left out.
            let invented: Vec<_> =
                own.difference(&real).filter(|it| !it.contains("[GC remark")).collect();
            assert!(invented.is_empty(), "JDK {jdk} {flags}: {invented:#?}");
            assert!(
                flags != "-verbose:gc" || real == own,
                "JDK {jdk}: {:#?}",
                real.difference(&own)
            );
        }
    }
}
