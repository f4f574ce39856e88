//! Several 64-bit words worked on at once, so that one piece of code serves vector and plain processors.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod intrinsics;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod operations;
#[cfg(test)]
mod tests;

pub use operations::{Kernel, Lanes, MOST_LANES, Mask};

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

#[cfg(test)]
thread_local! {
    /// Lets a test take the path of a lesser processor.
    pub static ALLOWED_LANES: std::cell::Cell<usize> = const { std::cell::Cell::new(MOST_LANES) };
}
