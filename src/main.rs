fn main() -> std::process::ExitCode {
    jmem::cli::main()
}
