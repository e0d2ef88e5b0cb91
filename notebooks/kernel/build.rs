//! Has each cell look for the library in its own folder. evcxr moves a cell there after linking it,
//! which breaks the relative search paths that rustc wrote into it.

fn main() {
    let own_name = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => "-soname,$ORIGIN/libmathia_kernel.so",
        Ok("macos") => "-install_name,@loader_path/libmathia_kernel.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg=-Wl,{own_name}");
}
