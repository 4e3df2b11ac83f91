//! Gives the Windows program its icon and its name.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../deploy/packages/brink.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        winresource::WindowsResource::new()
            .set_icon("../deploy/packages/brink.ico")
            .set("ProductName", "Brinkmanship")
            .set("FileDescription", "Brinkmanship")
            .compile()?;
    }
    Ok(())
}
