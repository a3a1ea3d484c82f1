//! From source to result: `jmem run File.java` beside `java File.java`.

use crate::measure::{in_turn, jdk_tool, jmem, median, programs};

pub fn compare(filter: &str) {
    println!("{:32} {:>9} {:>9} {:>7}", "lesson", "java ms", "jmem ms", "ratio");
    let mut ratios = Vec::new();
    for program in programs("benches/lessons", filter) {
        let (mut java, mut ours) = (jdk_tool("java"), jmem());
        java.args(&program.flags).arg(&program.path);
        ours.arg("run").args(&program.flags).arg(&program.path);
        // A run straight after a JVM's finds the caches cold, as an author's rerun does not.
        let rounds: Vec<_> =
            (0..5).map(|_| (in_turn(1, [&mut java])[0], in_turn(9, [&mut ours])[0])).collect();
        let theirs = median(rounds.iter().map(|round| round.0.millis));
        let ours = median(rounds.iter().map(|round| round.1.millis));
        println!("{:32} {theirs:9.1} {ours:9.2} {:6.0}×", program.name, theirs / ours);
        ratios.push(theirs / ours);
    }
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("median {:.0}×, worst {worst:.0}×", median(ratios.into_iter()));
}
