//! The list of the JDK's overloads that the library lacks, which tells our gaps from wrong calls.

use std::collections::HashMap;

use jmem::compile::Library;
use jmem::compile::symbols::{Class, Flags};
use jmem::lesson::on_big_stack;
use jmem::settings::Release;

use crate::library_util::is_visible;
use crate::support::{assert_current, finish, jdk_tool, repository};

/// Whether the class has the name, but not with these parameters.
fn lacks(class: &Class, name: &str, parameters: &str) -> bool {
    let owners = if name == "<init>" { vec![class.clone()] } else { class.ancestors().to_vec() };
    let all = owners.iter().flat_map(|it| it.methods_named(name).to_vec());
    let open: Vec<_> =
        all.filter(|it| it.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)).collect();
    (name == "<init>" || !open.is_empty())
        && !open.iter().any(|it| it.descriptor().starts_with(parameters))
}

#[test]
#[ignore = "needs JDK 25"]
fn the_missing_overloads_are_listed() {
    let missing = on_big_stack(|| {
        let library = Library::new(Release::default());
        let visible = library.classes().into_iter().filter(is_visible);
        let classes: HashMap<_, _> = visible.map(|it| (it.internal_name.to_string(), it)).collect();
        let mut java = jdk_tool(25, "java");
        java.current_dir(repository()).arg("tests/suite/library_util/JdkOverloads.java");
        let ran = finish(java.args(classes.keys()));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        let is_missing = |line: &&str| {
            let words: Vec<_> = line.split_whitespace().collect();
            lacks(&classes[words[0]], words[1], words[2].trim_end_matches('.'))
        };
        ran.stdout.split_inclusive('\n').filter(is_missing).collect::<String>()
    });
    assert_current("library/jdk-overloads.txt", &missing);
}
