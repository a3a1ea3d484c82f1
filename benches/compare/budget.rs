//! How long the work budget lasts, by what spends it.

use std::fs;

use crate::measure::{binary, once};

/// Each is the body of a loop that has a way out, but never takes it.
const SPENDERS: [(&str, &str); 10] = [
    ("arithmetic", "sum = sum * 31 + (n ^ n >> 3);"),
    ("calls", "sum += depth(20);"),
    ("small objects", "kept = new int[][] {new int[2], new int[3]};"),
    ("a hash map", "map.put((int) (n % 50_000), \"value\");"),
    ("concatenation", "kept = \"item \" + n;"),
    ("a builder", "kept = new StringBuilder().append(n).append('.').append(\"x\").toString();"),
    ("exceptions", "try { throw new Exception(); } catch (Exception e) { sum++; }"),
    ("printing", "System.out.println(n);"),
    ("full collections", "System.gc();"),
    ("sleeping", "Thread.sleep(10);"),
];

pub fn measure(filter: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("spec.jmem");
    for (name, body) in SPENDERS.into_iter().filter(|(name, _)| name.contains(filter)) {
        let spec = format!(
            "int depth(int n) {{ return n == 0 ? 0 : depth(n - 1) + 1; }}
            Map<Integer, String> map = new HashMap<>();
            Object kept = null;
            long sum = 0;
            for (long n = 0; n >= 0; n++) {{ {body} }}"
        );
        fs::write(&path, spec).unwrap();
        println!("{name:20}{:6.1} s", once(binary().arg("run").arg(&path)).millis / 1000.0);
    }
}
