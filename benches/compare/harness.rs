//! `jmem test` on 500 and on 5,000 lesson-sized specs, no two alike.

use std::fs;

use crate::measure::{binary, in_turn, once};

pub fn measure(_: &str) {
    println!("{:>6} {:>9} {:>14}", "specs", "ms", "specs a second");
    for count in [500, 5000] {
        let project = tempfile::tempdir().unwrap();
        for number in 0..count {
            let chapter = project.path().join(format!("specs/chapter-{}", number / 50));
            fs::create_dir_all(&chapter).unwrap();
            fs::write(chapter.join(format!("{number}.jmem")), spec(number)).unwrap();
        }
        once(binary().args(["test", "--update"]).current_dir(project.path()));
        let mut test = binary();
        test.args(["test", "--ci"]).current_dir(project.path());
        assert!(test.output().unwrap().status.success());
        let [cost] = in_turn(3, [&mut test]);
        println!("{count:6} {:9.0} {:14.0}", cost.millis, count as f64 / cost.millis * 1000.0);
    }
}

fn spec(number: usize) -> String {
    let (jdk, size) = ([8, 17, 25][number % 3], number % 97 + 3);
    format!(
        r#"---
title: Lesson {number}
jdk: {jdk}
flags: -Xms20m -Xmx20m -Xmn10m
---
class Order{number} {{
    static int made;
    final String name;
    int[] lines = new int[{size}];

    Order{number}(String name) {{ this.name = name; made++; }}
}}

List<Order{number}> orders = new ArrayList<>();
for (int i = 0; i < 4; i++) orders.add(new Order{number}("order " + i));
track first = orders.get(0);
snapshot "four orders";

orders.remove(0);
gc minor;
System.out.println(orders.size() + " left");
expect area(first) == collected;
ask "Where is the list?" area(orders);
"#
    )
}
