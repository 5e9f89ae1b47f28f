//! Lets the program find the C library when Cargo is not the one to run it.

fn main() {
    let directory = std::env::var("DEP_RANDOMTICK_LIB_DIR").unwrap();
    println!("cargo::rustc-link-arg=-Wl,-rpath,{directory}");
}
