//! Small specs for what the recorded cases can't show: models, toy heaps and JDK 6.

use crate::support::passes;

#[test]
fn five_objects_fill_a_toy_eden() {
    passes(
        "---
heap: {eden: 80, survivor: 32, old: 256}
---
class A {}
A a = new A(), b = new A(), c = new A();
new A();
new A();
expect used(eden) == 80 && collections(minor) == 0;
A d = new A();
expect collections(minor) == 1 && collections(full) == 0;
expect area(a) == survivor && area(b) == survivor && area(c) == old && area(d) == eden;
b = null;
c = null;
gc full;
expect used(old) == 32 && used(eden) == 0;
",
    );
}

#[test]
fn jdk6_keeps_pooled_strings_and_statics_in_permgen() {
    passes(
        r#"---
jdk: 6
flags: -XX:PermSize=4m -XX:MaxPermSize=4m
---
import java.util.*;
class A { static Object held; }
A.held = new Object();
String literal = "kept";
expect area(literal) == permgen && area(A.class) == permgen && area(A.held) == eden;
gc minor;
expect area(A.held) == survivor;

String filler = new String(new char[20000]);
for (int i = 0; i < 100; i++) (filler + i).intern();
expect collections(full) > 0;
List<String> kept = new ArrayList<>();
expect throws OutOfMemoryError "PermGen space" {
    for (int i = 0; ; i++) kept.add((filler + i).intern());
}
"#,
    );
}

#[test]
fn a_sweep_leaves_holes_until_they_force_a_compaction() {
    let report = passes(
        "---
jdk: 8
startup: none
flags: -XX:+UseConcMarkSweepGC -XX:-UseCMSCompactAtFullCollection -Xms20m -Xmx20m -Xmn10m
       -XX:PretenureSizeThreshold=512k
---
byte[][] blocks = new byte[9][];
for (int i = 0; i < 9; i++) blocks[i] = new byte[1 << 20];
for (int i = 0; i < 9; i += 2) blocks[i] = null;
gc full;
snapshot \"swept\";
byte[] small = new byte[1 << 19];
expect collections(full) == 1 && area(small) == old;
byte[] large = new byte[3 << 20];
expect collections(full) == 3 && area(large) == old;
",
    );
    assert!(report.contains("holes"), "{report}");
}

#[test]
fn an_unreachable_loader_takes_its_classes_with_it() {
    passes(
        "---
jdk: [6, 8, 25]
---
public class A { static byte[] data = new byte[100]; }
Class<?> copy = loadCopy(A.class);
track mirror = copy;
Object instance = copy.newInstance();
copy = null;
gc full;
expect area(mirror) != collected;
instance = null;
gc minor;
expect area(mirror) != collected;
gc full;
expect area(mirror) == collected;
",
    );
}

#[test]
fn each_limit_on_metadata_has_its_own_error() {
    let limits = [
        (7, "-XX:MaxPermSize=4m", "PermGen space"),
        (8, "-XX:MaxMetaspaceSize=10m", "Compressed class space"),
        (8, "-XX:MaxMetaspaceSize=32m", "Metaspace"),
        (21, "-XX:MaxMetaspaceSize=10m", "Metaspace"),
    ];
    for (jdk, flag, message) in limits {
        passes(&format!(
            "---
jdk: {jdk}
flags: {flag}
---
class A {{}}
Object[] kept = new Object[10000];
expect throws OutOfMemoryError \"{message}\" {{
    for (int i = 0; ; i++) kept[i] = loadCopy(A.class);
}}
"
        ));
    }
}

#[test]
fn an_unreferenced_interned_string_outlives_a_minor_collection_before_17() {
    passes(
        "---
jdk: [8, 11, 17, 25]
---
String s = new String(new char[] {'q', 'z'}).intern();
track pooled = s;
s = null;
gc minor;
expect (area(pooled) == collected) == (jdk >= 17);
gc full;
expect area(pooled) == collected;
",
    );
}

#[test]
fn an_unused_soft_reference_goes_when_its_time_is_up() {
    passes(
        "---
flags: -XX:SoftRefLRUPolicyMSPerMB=0
---
import java.lang.ref.*;
SoftReference<Object> soft = new SoftReference<>(new Object());
gc full;
expect soft.get() != null;
gc full;
expect soft.get() == null;
",
    );
}

#[test]
fn untouched_gigabytes_cost_the_host_nothing() {
    passes(
        "---
flags: -Xmx30g
---
byte[][] kept = new byte[16][];
for (int i = 0; i < 16; i++) {
    kept[i] = new byte[1 << 30];
    kept[i][0] = 1;
}
expect kept[15][0] + kept[15][(1 << 30) - 1] == 1 && used(old) > 15L << 30;
",
    );
}
