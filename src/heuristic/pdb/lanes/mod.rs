//! Several words worked on at once, so that one piece of code serves vector and plain processors.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod intrinsics;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_halves;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod halves;
mod operations;
#[cfg(test)]
mod tests;

pub use halves::{HALVES, Halves, HalvesKernel};
pub use operations::{Arithmetic, Kernel, Lanes, MOST_LANES, Mask};

/// Runs `kernel` with the most lanes that this processor has.
#[inline(always)]
pub fn vectorised<K: Kernel>(kernel: K) -> K::Output {
    let outcome = Err(kernel);
    #[cfg(target_arch = "x86_64")]
    let outcome = {
        #[cfg(test)]
        let allowed = ALLOWED_LANES.get();
        #[cfg(not(test))]
        let allowed = MOST_LANES;
        outcome
            .or_else(|kernel| if allowed >= 8 { avx512::try_run(kernel) } else { Err(kernel) })
            .or_else(|kernel| if allowed >= 4 { avx2::try_run(kernel) } else { Err(kernel) })
    };
    outcome.unwrap_or_else(K::run::<u64>)
}

/// Runs `kernel` if this processor [has halves](has_halves).
#[inline(always)]
pub fn with_halves<K: HalvesKernel>(kernel: K) -> Option<K::Output> {
    std::cfg_select! {
        target_arch = "x86_64" => { avx2_halves::try_run(kernel) }
        _ => { drop(kernel); None }
    }
}

pub fn has_halves() -> bool {
    struct Nothing;

    impl HalvesKernel for Nothing {
        type Output = ();

        fn run<H: Halves>(self) {}
    }
    with_halves(Nothing).is_some()
}

#[cfg(test)]
thread_local! {
    /// Lets a test take the path of a lesser processor.
    pub static ALLOWED_LANES: std::cell::Cell<usize> = const { std::cell::Cell::new(MOST_LANES) };
}
