fn main() {
    // The library is embedded, so a file added to it has to cause a rebuild.
    println!("cargo::rerun-if-changed=library");
}
