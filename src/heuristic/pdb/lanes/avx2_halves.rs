//! [`Halves`] in a register of AVX2.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use bytemuck::cast;

use super::halves::{HALVES, Halves, HalvesKernel};
use super::operations::{Arithmetic, Mask};
use crate::heuristic::pdb::cpu::{accelerated, is_accelerated};

/// By a mask: its lanes, in order.
static MASKED_LANES: [[u8; 8]; 256] = {
    let (mut all, mut mask) = ([[0; 8]; 256], 1_usize);
    while mask < 256 {
        all[mask] =
            (u64::from_le_bytes(all[mask & (mask - 1)]) << 8 | mask.trailing_zeros() as u64).to_le_bytes();
        mask += 1;
    }
    all
};

/// `None` if this processor does not suit.
#[inline(always)]
pub fn try_run<K: HalvesKernel>(kernel: K) -> Option<K::Output> {
    if !is_accelerated() {
        return None;
    }
    Some(accelerated(
        #[inline(always)]
        || kernel.run::<Vector>(),
    ))
}

/// Private, so that only [`try_run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Vector(__m256i);

operators!(
    u32;
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256;
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32
);

/// Its low half.
impl From<u64> for Vector {
    #[inline(always)]
    fn from(word: u64) -> Self {
        Self(detected!(_mm256_set1_epi32(word as i32)))
    }
}

impl Arithmetic for Vector {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(detected!(_mm256_mullo_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (nibbles, each) = (Self::from(0x0f0f_0f0f), Self::from(0x0101_0101));
        let bytes = (self & nibbles).shuffle(&ONES) + (self >> 4.into() & nibbles).shuffle(&ONES);
        Self(detected!(_mm256_madd_epi16(_mm256_maddubs_epi16(bytes.0, each.0), _mm256_set1_epi16(1))))
    }
}

impl Halves for Vector {
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..HALVES])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..HALVES].copy_from_slice(&cast::<_, [u32; 8]>(self.0));
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(detected!(_mm256_cmpeq_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(detected!(_mm256_cmpgt_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn mask(self) -> Mask {
        detected!(_mm256_movemask_ps(cast(self.0))) as Mask
    }

    #[inline(always)]
    fn or_else(self, test: Self, other: Self) -> Self {
        Self(detected!(_mm256_blendv_epi8(other.0, self.0, test.0)))
    }

    #[inline(always)]
    fn compress(self, mask: Mask) -> Self {
        let lanes = detected!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(MASKED_LANES[usize::from(mask)]))));
        Self(detected!(_mm256_permutevar8x32_epi32(self.0, lanes)))
    }

    #[inline(always)]
    fn shuffle(self, bytes: &[u8; 16]) -> Self {
        Self(detected!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*bytes)), self.0)))
    }
}
