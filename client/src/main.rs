// On Windows it opens no console, and prints to the one that it was started from.
#![windows_subsystem = "windows"]

// The system's allocator can hand each frame's megabytes of triangles back to the kernel, and the
// page faults then cost more than the drawing.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    brink::main()
}
