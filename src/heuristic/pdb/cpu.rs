//! Processor features, chosen at run time so that one binary runs everywhere.

/// Runs `work` compiled for AVX2 and BMI2 if this processor has them.
/// Only code inlined into `work` gains, so hot functions are `#[inline(always)]`, the closure too.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_accelerated() {
            // SAFETY: every feature that `with_avx2` enables has just been detected.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Whether [`accelerated`] work has those features.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn is_accelerated() -> bool {
    use std::arch::is_x86_feature_detected as has;

    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

/// Starts loading an item that is about to be read.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this hint, which never faults and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
