//! Filling the heap until the error: `jmem java` and `jmem run` from source, beside `java` with its
//! JIT on precompiled classes, under the same collector and heap.

use crate::measure::{COLLECTORS, Classes, in_turn, jmem, programs, summarise};

pub fn compare(filter: &str) {
    let programs = programs("benches/leaks", filter);
    let classes = Classes::of(&programs);
    let heading = ["java ms", "jmem ms", "speed-up", "run ms", "speed-up", "java MiB", "run MiB"];
    for (name, collector) in COLLECTORS {
        println!("{name:20}{}", heading.map(|it| format!("{it:>10}")).concat());
        let (mut of_plain, mut of_observed) = (Vec::new(), Vec::new());
        for program in &programs {
            let [mut plain, mut observed] = ["java", "run"].map(|it| jmem(it, collector, program));
            let mut java = classes.java(&[collector], program);
            let [java, plain, observed] = in_turn(1, [&mut java, &mut plain, &mut observed]);
            let ratios = [plain, observed].map(|it| java.millis / it.millis);
            println!(
                "{:20}{:10.0}{:10.0}{:9.2}×{:10.0}{:9.2}×{:10.0}{:10.0}{}{}",
                program.name,
                java.millis,
                plain.millis,
                ratios[0],
                observed.millis,
                ratios[1],
                java.peak_mib,
                observed.peak_mib,
                if java.ended { "" } else { "  java was stopped" },
                if plain.ended { "" } else { "  jmem was stopped" },
            );
            if java.ended && plain.ended {
                of_plain.push(ratios[0]);
                of_observed.push(ratios[1]);
            }
        }
        println!("jmem java: {}", summarise(&of_plain));
        println!("jmem run: {}\n", summarise(&of_observed));
    }
}
