#[global_allocator]
static ALLOCATOR: slide_solver::Allocator = slide_solver::Allocator;

fn main() -> std::process::ExitCode {
    slide_solver::run()
}
