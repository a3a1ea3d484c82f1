//! The type checker, and the library as its largest input.

use jmem::compile::Library;
use jmem::lesson::on_big_stack;
use jmem::settings::Release;

#[test]
fn the_whole_library_compiles_on_every_release() {
    for release in Release::ALL.into_iter().rev() {
        let faults = on_big_stack(move || Library::new(release).compile_all());
        assert!(faults.is_empty(), "{} faults on {release}:\n{}", faults.len(), faults.join("\n"));
    }
}
