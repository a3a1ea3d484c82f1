//! Long runs: `jmem java` and `jmem run` beside HotSpot's interpreter on precompiled classes, and
//! under Parallel and G1 beside Serial.

use crate::measure::{COLLECTORS, Classes, in_turn, jmem, programs, summarise};

pub fn compare(filter: &str) {
    let programs = programs("benches/workloads", filter);
    let classes = Classes::of(&programs);
    let heading =
        ["java ms", "jmem ms", "speed-up", "run", "Parallel", "G1", "java MiB", "jmem MiB"];
    println!("{:20}{}", "workload", heading.map(|it| format!("{it:>10}")).concat());
    let mut columns: [Vec<f64>; 4] = Default::default();
    for program in &programs {
        let [mut serial, mut parallel, mut g1] = COLLECTORS.map(|it| jmem("java", it.1, program));
        let mut observed = jmem("run", COLLECTORS[0].1, program);
        let mut java = classes.java(&["-Xint", COLLECTORS[0].1], program);
        let costs = in_turn(3, [&mut java, &mut serial, &mut observed, &mut parallel, &mut g1]);
        assert!(costs.iter().all(|cost| cost.ended), "{} was stopped", program.name);
        let [java, serial, ..] = costs;
        let ratios = [0, 2, 3, 4].map(|index| costs[index].millis / serial.millis);
        println!(
            "{:20}{:10.0}{:10.0}{}{:10.0}{:10.0}",
            program.name,
            java.millis,
            serial.millis,
            ratios.map(|ratio| format!("{ratio:9.2}×")).concat(),
            java.peak_mib,
            serial.peak_mib,
        );
        columns.iter_mut().zip(ratios).for_each(|(column, ratio)| column.push(ratio));
    }
    for (name, ratios) in heading[2..].iter().zip(&columns) {
        println!("{name}: {}", summarise(ratios));
    }
}
