//! Four lanes, in a register of AVX2.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use bytemuck::cast;

use super::operations::{Arithmetic, Kernel, Lanes, Mask};
use crate::heuristic::pdb::cpu::{accelerated, is_accelerated};

const ALL: Mask = 0b1111;

/// By a mask: all ones in its lanes, and the halves of words that bring those lanes to the front.
static BY_MASK: [([u64; 4], [u32; 8]); 16] = {
    let (mut all, mut index) = ([([0; 4], [0; 8]); 16], 0);
    while index < 16 * 4 {
        let (mask, lane) = (index / 4, index % 4);
        if mask >> lane & 1 == 1 {
            let place = (mask as u32 & !(u32::MAX << lane)).count_ones() as usize;
            all[mask].0[lane] = u64::MAX;
            (all[mask].1[2 * place], all[mask].1[2 * place + 1]) = (2 * lane as u32, 2 * lane as u32 + 1);
        }
        index += 1;
    }
    all
};

/// Private, so that only [`try_run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Vector(__m256i);

/// Gives the kernel back if this processor does not suit.
#[inline(always)]
pub fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    if !is_accelerated() {
        return Err(kernel);
    }
    Ok(accelerated(
        #[inline(always)]
        || kernel.run::<Vector>(),
    ))
}

operators!(
    u64;
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256;
    Shl shl _mm256_sllv_epi64,
    Shr shr _mm256_srlv_epi64
);

impl From<u64> for Vector {
    #[inline(always)]
    fn from(word: u64) -> Self {
        Self(detected!(_mm256_set1_epi64x(word.cast_signed())))
    }
}

impl Vector {
    /// `self` in the lanes where `signs` has its top bit set, and `other` in the rest.
    #[inline(always)]
    fn blend(self, signs: Self, other: Self) -> Self {
        Self(cast(detected!(_mm256_blendv_pd(cast(other.0), cast(self.0), cast(signs.0)))))
    }

    /// For every byte, the one that its low four bits name, or zero if its top bit is set.
    #[inline(always)]
    fn shuffle(self, bytes: [u8; 16]) -> Self {
        Self(detected!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(bytes)), self.0)))
    }

    /// For every byte, the one that its low six bits name.
    #[inline(always)]
    fn pick_bytes(self, bytes: &[u8; 64]) -> Self {
        let (index, [a, b, c, d]) =
            (self & u64::from_le_bytes([63; 8]).into(), cast::<_, [[u8; 16]; 4]>(*bytes));
        let (odd, high) = (index << 3.into(), index << 2.into());
        let low = detected!(_mm256_blendv_epi8(index.shuffle(a).0, index.shuffle(b).0, odd.0));
        let rest = detected!(_mm256_blendv_epi8(index.shuffle(c).0, index.shuffle(d).0, odd.0));
        Self(detected!(_mm256_blendv_epi8(low, rest, high.0)))
    }
}

impl Arithmetic for Vector {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(detected!(_mm256_mul_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let nibbles = Self::from(u64::from_le_bytes([15; 8]));
        let bytes = (self & nibbles).shuffle(ONES) + (self >> 4.into() & nibbles).shuffle(ONES);
        Self(detected!(_mm256_sad_epu8(bytes.0, Self::from(0).0)))
    }
}

impl Lanes for Vector {
    const COUNT: usize = 4;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::COUNT])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::COUNT].copy_from_slice(&cast::<_, [u64; 4]>(self.0));
    }

    #[inline(always)]
    fn compress(self, mask: Mask) -> Self {
        Self(detected!(_mm256_permutevar8x32_epi32(self.0, cast(BY_MASK[usize::from(mask & ALL)].1))))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Mask {
        let apart = detected!(_mm256_cmpeq_epi64((self & other).0, Self::from(0).0));
        detected!(_mm256_movemask_pd(cast(apart))) as Mask ^ ALL
    }

    #[inline(always)]
    fn or_else(self, mask: Mask, other: Self) -> Self {
        self.blend(Self(cast(BY_MASK[usize::from(mask & ALL)].0)), other)
    }

    #[inline(always)]
    fn pick(self, words: &[u64; 8]) -> Self {
        let halves = Self(detected!(_mm256_shuffle_epi32::<0b1010_0000>((self + self).0))) | (1 << 32).into();
        let [low, high] = cast::<_, [__m256i; 2]>(*words);
        let low = Self(detected!(_mm256_permutevar8x32_epi32(low, halves.0)));
        Self(detected!(_mm256_permutevar8x32_epi32(high, halves.0))).blend(self << 61.into(), low)
    }

    #[inline(always)]
    fn pick_half(self, halves: &[u32; 8]) -> Self {
        Self(detected!(_mm256_permutevar8x32_epi32(cast(*halves), self.0))).field(0, 32)
    }

    #[inline(always)]
    fn pick_byte(self, bytes: &[u8; 64]) -> Self {
        self.pick_bytes(bytes).field(0, 8)
    }

    #[inline(always)]
    fn translate(self, table: Self, tables: &[[u8; 64]]) -> [Self; 2] {
        let mut picked = self;
        for (bytes, index) in tables.iter().zip(0..) {
            let is_own = Self(detected!(_mm256_cmpeq_epi64(table.0, Self::from(index).0)));
            picked = self.pick_bytes(bytes).blend(is_own, picked);
        }
        [picked.field(0, 8), picked.field(8, 8)]
    }
}
