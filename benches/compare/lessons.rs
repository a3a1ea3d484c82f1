//! From source to result: `jmem run File.java` on either JVM, beside `java File.java`.

use crate::measure::{Program, binary, in_turn, jdk_tool, median, programs};

const JVMS: [&str; 2] = ["stock", "textbook"];

pub fn compare(filter: &str) {
    for length in ["short", "long"] {
        compare_those(length, &programs(&format!("benches/lessons/{length}"), filter));
    }
}

fn compare_those(length: &str, programs: &[Program]) {
    if programs.is_empty() {
        return;
    }
    println!("{:24} {:>9} {:>17} {:>17}", format!("{length} lesson, ms"), "java", JVMS[0], JVMS[1]);
    let mut ratios: [Vec<f64>; 2] = Default::default();
    for program in programs {
        let mut java = jdk_tool("java");
        java.args(&program.flags).arg(&program.path);
        let mut ours = JVMS.map(|jvm| {
            let mut run = binary();
            run.args(["run", "--jvm", jvm]).args(&program.flags).arg(&program.path);
            run
        });
        // A run straight after a JVM's finds the caches cold, as an author's rerun does not.
        let rounds: Vec<_> =
            (0..3).map(|_| (in_turn(1, [&mut java])[0], in_turn(9, ours.each_mut()))).collect();
        let theirs = median(rounds.iter().map(|round| round.0.millis));
        print!("{:24} {theirs:9.1}", program.name);
        for (index, ratios) in ratios.iter_mut().enumerate() {
            let ours = median(rounds.iter().map(|round| round.1[index].millis));
            print!(" {ours:9.2} {:6.0}×", theirs / ours);
            ratios.push(theirs / ours);
        }
        println!();
    }
    for (jvm, ratios) in JVMS.into_iter().zip(ratios) {
        let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!("{jvm}: median {:.0}×, worst {worst:.0}×", median(ratios.into_iter()));
    }
}
