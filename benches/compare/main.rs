//! Runs jmem and a real JVM in turn on the same programs, and prints the ratios.
//!
//! `JAVA_HOME=… cargo bench [-- leaks|lessons|workloads|harness|budget|commands [NAME]]`

mod budget;
mod commands;
mod harness;
mod leaks;
mod lessons;
mod measure;
mod workloads;

/// A name, and what measures the programs that match a filter.
type Part = (&'static str, fn(&str));

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let name = arguments.get(1).map_or("", String::as_str);
    let parts: [Part; 6] = [
        ("leaks", leaks::compare),
        ("lessons", lessons::compare),
        ("workloads", workloads::compare),
        ("harness", harness::measure),
        ("budget", budget::measure),
        ("commands", commands::measure),
    ];
    for (part, run) in parts {
        if arguments.first().is_none_or(|wanted| wanted == part) {
            run(name);
            println!();
        }
    }
}
