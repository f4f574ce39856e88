fn main() -> std::process::ExitCode {
    slide_solver::run()
}
