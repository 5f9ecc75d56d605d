use dungeon_miners_pow::Kernel;

#[test]
fn the_best_kernel_comes_first_and_the_portable_one_last() {
    assert_eq!(Kernel::available().next(), Some(Kernel::best()));
    assert_eq!(Kernel::available().last().map(Kernel::name), Some("portable"));
}

/// `scripts/test-kernels.sh` reads this test's output to learn which kernels ran.
#[test]
fn every_available_kernel_is_found_by_its_name() {
    for kernel in Kernel::available() {
        println!("kernel under test: {kernel}");
        assert_eq!(kernel.to_string().parse(), Ok(kernel));
    }
}

#[test]
fn names_are_read_whatever_their_case_and_punctuation() {
    for kernel in Kernel::available() {
        let typed = kernel.name().to_uppercase().replace('-', "_").replace("AVX", "AVX-");
        assert_eq!(format!(" {typed}\n").parse(), Ok(kernel));
    }
}

#[test]
fn a_kernel_of_another_cpu_is_refused_with_the_choices() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let message = foreign.parse::<Kernel>().unwrap_err().to_string();
    assert!(message.starts_with(&format!("no kernel \"{foreign}\" runs on this CPU")), "{message}");
    assert!(Kernel::available().all(|kernel| message.contains(kernel.name())), "{message}");
}
