//! Links the C library that pkg-config knows, or else builds it with CMake.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn installed() -> Option<PathBuf> {
    let output = Command::new(env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into()))
        .arg("--variable=libdir")
        .arg(concat!("randomtick >= ", env!("CARGO_PKG_VERSION")))
        .output()
        .ok()?;
    let directory = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| directory.trim().into())
}

fn run(cmake: &mut Command) {
    let status = cmake.status().expect("randomtick needs CMake 4.4 on PATH");
    assert!(status.success(), "CMake failed; its message is above");
}

fn build() -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for part in [
        "CMakeLists.txt",
        "cmake",
        "base",
        "bindings/c",
        "resources",
        "selection",
        "world",
    ] {
        println!("cargo::rerun-if-changed={}", source.join(part).display());
    }
    let prefix = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let build = prefix.join("build");
    let cmake = |step: &str| {
        let mut command = Command::new("cmake");
        command.arg(step).arg(&build);
        command
    };
    run(cmake("-B")
        .arg("-S")
        .arg(source)
        .args(["-DRANDOMTICK_C_ONLY=ON", "-DCMAKE_INSTALL_LIBDIR=lib"]));
    let config = env::var("CMAKE_BUILD_TYPE").unwrap_or("Release".into());
    run(cmake("--build")
        .args([
            "--config",
            &config,
            "--target",
            "randomtick_c",
            "--parallel",
        ])
        .arg(env::var("NUM_JOBS").expect("Cargo sets NUM_JOBS")));
    run(cmake("--install")
        .args(["--config", &config, "--component", "c", "--prefix"])
        .arg(&prefix));
    prefix.join("lib")
}

fn main() {
    for name in [
        "PKG_CONFIG",
        "PKG_CONFIG_PATH",
        "CMAKE_PREFIX_PATH",
        "CMAKE_BUILD_TYPE",
    ] {
        println!("cargo::rerun-if-env-changed={name}");
    }
    let directory = installed().unwrap_or_else(build);
    let directory = directory.display();
    println!("cargo::rustc-link-search=native={directory}");
    println!("cargo::rustc-link-lib=dylib=randomtick");
    // An engine's build script reads this as DEP_RANDOMTICK_LIB_DIR.
    println!("cargo::metadata=lib_dir={directory}");
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{directory}");
    }
}
