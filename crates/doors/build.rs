use std::path::Path;

fn main() {
    // The Hub is embedded if it has been built. Cargo would rerun for ever on a path that is missing.
    let watched = ["../../ui/dist", "../../ui"].into_iter().find(|path| Path::new(path).exists());
    println!("cargo::rerun-if-changed={}", watched.unwrap_or("build.rs"));
}
