//! Several 64-bit words worked on at once, so that one piece of code serves vector and plain processors.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod operations;

use super::cpu::accelerated;

pub use operations::{Kernel, Lanes, MOST_LANES, Mask};

/// Runs `kernel` with the most lanes that this processor is quick at.
#[inline(always)]
pub fn vectorised<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(test)]
    if HAS_ONE_LANE.get() {
        return kernel.run::<u64>();
    }
    #[cfg(target_arch = "x86_64")]
    let kernel = match avx512::try_run(kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    accelerated(
        #[inline(always)]
        || kernel.run::<u64>(),
    )
}

#[cfg(test)]
thread_local! {
    /// Lets a test take the path of a processor without vectors.
    pub static HAS_ONE_LANE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
