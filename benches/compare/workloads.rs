//! Long runs: `jmem java` and `jmem run` beside HotSpot's interpreter on precompiled classes.

use crate::measure::{Program, in_turn, jdk_tool, jmem, programs};

pub fn compare(filter: &str) {
    for folder in ["tests/cases/workloads", "benches/workloads"] {
        let programs = programs(folder, filter);
        if !programs.is_empty() {
            println!("{folder}");
            compare_all(&programs);
        }
    }
}

fn compare_all(programs: &[Program]) {
    let classes = tempfile::tempdir().unwrap();
    let mut javac = jdk_tool("javac");
    javac.arg("-d").arg(classes.path()).args(programs.iter().map(|program| &program.path));
    assert!(javac.status().unwrap().success());

    let heading = ["java ms", "jmem ms", "speed-up", "run/java", "java MiB", "jmem MiB"];
    println!("{:16}{}", "workload", heading.map(|it| format!("{it:>10}")).concat());
    let mut ratios = Vec::new();
    for program in programs {
        let (mut java, mut plain, mut observed) = (jdk_tool("java"), jmem(), jmem());
        java.args(["-Xint", "-XX:+UseSerialGC"]).args(&program.flags);
        java.arg("-cp").arg(classes.path()).arg(&program.name);
        plain.args(["java", "-XX:+UseSerialGC"]).args(&program.flags).arg(&program.path);
        observed.args(["run", "-XX:+UseSerialGC"]).args(&program.flags).arg(&program.path);
        let [java, plain, observed] = in_turn(5, [&mut java, &mut plain, &mut observed]);
        let ratio = java.millis / plain.millis;
        println!(
            "{:16}{:10.0}{:10.0}{ratio:9.2}×{:9.2}×{:10.0}{:10.0}",
            program.name,
            java.millis,
            plain.millis,
            observed.millis / plain.millis,
            java.peak_mib,
            plain.peak_mib,
        );
        ratios.push(ratio);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "geometric mean {mean:.2}×, worst {:.2}×",
        ratios.into_iter().fold(f64::INFINITY, f64::min)
    );
}
