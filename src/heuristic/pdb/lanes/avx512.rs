//! Eight lanes, in a register of AVX-512.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::operations::{Arithmetic, Kernel, Lanes, Mask};

/// Private, so that only [`try_run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Vector(__m512i);

/// Gives the kernel back if this processor does not suit.
#[inline(always)]
pub fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    #[target_feature(
        enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vpopcntdq,avx512bitalg,bmi1,bmi2,popcnt"
    )]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Vector>()
    }
    let can_run = has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
    let can_run = can_run && has!("avx512vbmi") && has!("avx512vpopcntdq") && has!("avx512bitalg");
    if can_run && has!("bmi1") && has!("bmi2") && has!("popcnt") {
        // SAFETY: every feature that `run` enables has just been detected.
        Ok(unsafe { run(kernel) })
    } else {
        Err(kernel)
    }
}

operators!(
    u64;
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512;
    Shl shl _mm512_sllv_epi64,
    Shr shr _mm512_srlv_epi64
);

impl From<u64> for Vector {
    #[inline(always)]
    fn from(word: u64) -> Self {
        Self(detected!(_mm512_set1_epi64(word.cast_signed())))
    }
}

impl Arithmetic for Vector {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(detected!(_mm512_mul_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self(detected!(_mm512_popcnt_epi64(self.0)))
    }
}

impl Lanes for Vector {
    const COUNT: usize = 8;
    const RANKS_PERMUTATIONS: bool = true;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::COUNT])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::COUNT].copy_from_slice(&bytemuck::cast::<_, [u64; 8]>(self.0));
    }

    #[inline(always)]
    fn compress(self, mask: Mask) -> Self {
        Self(detected!(_mm512_mask_compress_epi64(self.0, mask, self.0)))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Mask {
        detected!(_mm512_test_epi64_mask(self.0, other.0))
    }

    #[inline(always)]
    fn or_else(self, mask: Mask, other: Self) -> Self {
        Self(detected!(_mm512_mask_blend_epi64(mask, other.0, self.0)))
    }

    #[inline(always)]
    fn pick(self, words: &[u64; 8]) -> Self {
        Self(detected!(_mm512_permutexvar_epi64(self.0, bytemuck::cast(*words))))
    }

    #[inline(always)]
    fn pick_half(self, halves: &[u32; 8]) -> Self {
        const LOW_HALVES: u16 = 0x5555;
        let halves = detected!(_mm512_broadcast_i32x8(bytemuck::cast(*halves)));
        Self(detected!(_mm512_maskz_permutexvar_epi32(LOW_HALVES, self.0, halves)))
    }

    #[inline(always)]
    fn pick_byte(self, bytes: &[u8; 64]) -> Self {
        const LOW_BYTES: u64 = u64::from_le_bytes([1; 8]);
        Self(detected!(_mm512_maskz_permutexvar_epi8(LOW_BYTES, self.0, bytemuck::cast(*bytes))))
    }

    #[inline(always)]
    fn translate(self, table: Self, tables: &[[u8; 64]]) -> [Self; 2] {
        let mut picked = self;
        for (bytes, index) in tables.iter().zip(0..) {
            let own = Self(detected!(_mm512_permutexvar_epi8(self.0, bytemuck::cast(*bytes))));
            picked = picked.or_else((table ^ index.into()).meets(u64::MAX.into()), own);
        }
        [picked.field(0, 8), picked.field(8, 8)]
    }

    /// By its Lehmer code: for each digit, how many before it are smaller.
    #[inline(always)]
    fn permutation_rank(self, starts: Self, mask: Self) -> Option<Self> {
        const POWERS: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
        // The factorials from 0! to 7!, as products of two factors that each fit their multiplication.
        const BYTE_FACTORS: u64 = u64::from_le_bytes([1, 1, 1, 3, 1, 5, 1, 7]);
        const WORD_FACTORS: u64 = 1 | 2 << 16 | 24 << 32 | 720 << 48;
        let digits = Self(detected!(_mm512_multishift_epi64_epi8(starts.0, self.0))) & mask;
        let each = Self(detected!(_mm512_shuffle_epi8(Self::from(POWERS).0, digits.0)));
        let mut seen = each;
        for bits in [8, 16, 32] {
            seen = seen | seen << bits.into();
        }
        let smaller = seen & (each - u64::from_le_bytes([1; 8]).into());
        let code = detected!(_mm512_popcnt_epi8(smaller.0));
        let pairs = detected!(_mm512_maddubs_epi16(code, Self::from(BYTE_FACTORS).0));
        let halves = Self(detected!(_mm512_madd_epi16(pairs, Self::from(WORD_FACTORS).0)));
        Some(halves.field(0, 32) + halves.field(32, 32))
    }
}
