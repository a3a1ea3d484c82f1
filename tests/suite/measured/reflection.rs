//! `jdk-classes.txt`: what reflection shows of the library's classes.

use super::{DESCRIBED, Described, Rows, line, merged};
use crate::support::assert_current;

/// The classes whose methods reflection lists, besides the interfaces of these packages.
const LISTED: &str = "java/lang/Object java/lang/String java/lang/StringBuilder java/lang/Integer
    java/lang/AbstractStringBuilder java/lang/Number java/lang/Enum java/lang/Record java/lang/Math
    java/lang/Throwable java/lang/Exception java/lang/RuntimeException java/lang/Error
    java/lang/Thread java/lang/reflect/Proxy java/util/ArrayList java/util/LinkedList
    java/util/HashMap java/util/HashSet java/util/AbstractCollection java/util/AbstractList
    java/util/AbstractSequentialList java/util/AbstractMap java/util/AbstractSet";
const LISTED_PACKAGES: &str = "java/io java/lang java/lang/annotation java/lang/constant
    java/lang/reflect java/util java/util/concurrent java/util/concurrent/locks java/util/function";

fn reflected(jdk: &Described) -> Rows {
    let rows = jdk.iter().map(|(name, lines)| {
        let is_interface = u32::from_str_radix(line(lines, "class")[0], 16).unwrap() & 0x200 != 0;
        let package = name.rsplit_once('/').unwrap().0;
        let is_listed = LISTED.split_whitespace().any(|it| it == name)
            || is_interface && LISTED_PACKAGES.split_whitespace().any(|it| it == package);
        let [_, _, class, fields, methods @ ..] = &lines[..] else { panic!("{name}") };
        let mut words: Vec<&str> = class.split(' ').collect();
        (words[0], words[4]) = if is_listed { ("listed", words[4]) } else { ("class", "-") };
        let mut rows = vec![words.join(" ")];
        rows.extend((fields != "fields").then(|| fields.clone()));
        rows.extend(methods.iter().filter(|_| is_listed).cloned());
        (name.clone(), rows)
    });
    rows.collect()
}

#[test]
#[ignore = "needs JDKs"]
fn reflection_shows_what_the_jdks_do() {
    let rows = Vec::from_iter(DESCRIBED.values().map(reflected));
    assert_current("library/jdk-classes.txt", &merged(&rows));
}
