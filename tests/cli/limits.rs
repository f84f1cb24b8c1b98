//! Outsized requests get the right answer, or a refusal that names the limit.

use crate::{Folder, Run, fed};

fn capped(arguments: &str) -> Run {
    #[cfg(target_os = "linux")]
    return Folder::new().shell(&format!("ulimit -v 2097152; grundy {arguments}"));
    #[cfg(not(target_os = "linux"))]
    Folder::new().grundy(arguments)
}

#[test]
fn refusals_name_the_limit() {
    for (arguments, status, cause) in [
        ("solve cram 1000x1000", 2, "limit of 128 cells"),
        ("solve connect4 1000x1000", 2, "passes the limit"),
        ("solve chomp 18446744073709551615x2", 2, "limit of 128"),
        ("solve nim 18446744073709551616", 2, "limit of 64 bits"),
        ("solve grundys-game 18446744073709551615", 3, "limit of 16777216"),
        ("solve kayles 18446744073709551615 --misere", 3, "limit of 4194304"),
        ("solve subtraction:1 18446744073709551615 --misere", 3, "memory limit"),
        ("solve wythoff 5,18446744073709551615", 3, "limit of 100000000"),
        ("solve node-kayles grid:2x1000000000000", 2, "limit of 256 vertices"),
        ("solve cram 7x7 --memo dense", 3, "a dense memo needs 2.5 PiB"),
        ("table cram 7x7", 3, "the table needs 64 TiB"),
        ("table cram 8x16 --nimbers", 3, "the table needs"),
        ("solve numbergame 2147483646,-2147483646", 3, "a score passes the limit"),
        ("solve cram 4x4 --threads 1000000", 2, "limit of 1024"),
        ("solve cram 9x9 --time-limit 50ms", 3, "time limit"),
        ("sequence octal:0.6 --time-limit 50ms", 3, "time limit"),
    ] {
        capped(arguments).fails(status, cause);
    }
    fed("solve cram --file -", ".".repeat(5 << 20)).fails(2, "line 1: the line passes the limit of 4 MiB");
}

#[test]
fn large_requests_within_the_limits_are_answered() {
    for (arguments, outcome) in [
        ("kayles 18446744073709551615", "win"),
        ("subtraction:1,2,3 200001 --misere", "loss"),
        ("cram 5x7 --threads 1024", "win"),
        ("cram 5x7 --memory 1000G", "win"),
        ("cram 8x16", "loss"),
        ("cram 1x1000000000000+1e12x1", "loss"),
        ("node-kayles cycle:18446744073709551615", "loss"),
    ] {
        assert_eq!(capped(&format!("solve {arguments} --json")).json()["outcome"], outcome);
    }
}
