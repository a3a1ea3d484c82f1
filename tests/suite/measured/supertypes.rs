//! `jdk-supertypes.txt`: where a library class has other supertypes than the JDK's.

use std::collections::BTreeSet;
use std::rc::Rc;

use jmem::compile::Library;
use jmem::lesson::on_big_stack;
use jmem::program::{Access, Class, ClassLibrary, Name};

use super::{Rows, library, merged};
use crate::support::{JDKS, assert_current, passes};

fn ancestors(name: &Name, find: impl Fn(&str) -> Option<Rc<Class>>) -> BTreeSet<Name> {
    let (mut found, mut pending) =
        (BTreeSet::from(["java/lang/Object".into()]), vec![name.clone()]);
    while let Some(name) = pending.pop() {
        for class in find(&name).iter() {
            pending.extend(class.superclass.iter().chain(&class.interfaces).cloned());
        }
        found.insert(name);
    }
    found
}

/// `not` stands before a public type that it only borrows code from, or that it gets in a later
/// release. `is` stands before an interface that it lacks.
fn differences(library: &Library, name: &Name) -> Option<Vec<String>> {
    let ours = |name: &str| ClassLibrary::class(library, name);
    let theirs = |name: &str| library.jdk_class(name).map(|it| it.class.clone());
    let real_name = ours(name)?.opaque.as_ref().and_then(|it| it.real_name.clone());
    let real = ancestors(&theirs(real_name.as_ref().unwrap_or(name))?.name, theirs);
    let own = ancestors(name, ours);
    let is = |name: &Name, access: Access| {
        theirs(name).is_some_and(|it| it.access.contains(access)) && ours(name).is_some()
    };
    // One that only goes by the JDK's name may do several jobs, and needs its interfaces for them.
    let is_alias = real_name.is_some_and(|it| it != *name);
    let matters = |it: &&Name| !is_alias || it.starts_with("java/util/Abstract");
    let extra = own.difference(&real).filter(matters).filter(|it| is(it, Access::PUBLIC));
    let lacking = real.difference(&own).filter(matters);
    let lacking = lacking.filter(|it| is(it, Access::PUBLIC | Access::INTERFACE));
    Some(extra.map(|it| format!("not {it}")).chain(lacking.map(|it| format!("is {it}"))).collect())
}

fn rows(release: u32) -> Rows {
    let library = library(release);
    let names = library.classes().into_iter().map(|it| it.internal_name.clone());
    let rows = names.filter_map(|it| Some((it.to_string(), differences(&library, &it)?)));
    rows.filter(|(_, rows)| !rows.is_empty()).collect()
}

#[test]
fn the_differences_are_current() {
    assert_current("library/jdk-supertypes.txt", &merged(&on_big_stack(|| JDKS.map(rows))));
}

#[test]
fn a_test_of_type_gets_the_answer_of_the_jdk() {
    passes(
        "import java.io.Serializable;
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.concurrent.locks.*;
        class Saved extends DelayQueue<Delayed> implements Serializable {}
        class Listeners extends CopyOnWriteArrayList<Object> {}
        Object lock = new ReentrantReadWriteLock().writeLock(), list = new Listeners();
        expect lock instanceof Lock && !(lock instanceof ReentrantLock);
        expect list instanceof List && !(list instanceof AbstractList);
        expect !Serializable.class.isAssignableFrom(DelayQueue.class);
        expect Serializable.class.isAssignableFrom(Saved.class);
        expect (Object) java.time.Clock.systemUTC() instanceof Serializable;",
    );
}

#[test]
fn builders_are_comparable_only_from_11() {
    let add = "new java.util.TreeSet<StringBuilder>().add(new StringBuilder())";
    passes(&format!("---\njdk: [7, 8]\n---\nexpect throws ClassCastException {{ {add}; }}"));
    passes(&format!("---\njdk: [11, 25]\n---\nboolean added = {add}; expect added;"));
}
