fn main() -> std::process::ExitCode {
    brink::main()
}
