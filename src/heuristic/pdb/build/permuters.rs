//! Ways to permute the bits of a short row, in the same few steps for any permutation.

pub trait Permuter<Row> {
    /// `images` says where each bit goes.
    fn new(images: &[u16]) -> Self;

    fn permute(&self, row: Row) -> Row;
}

/// For each byte of a row, what each of its values becomes.
pub struct Lookups<const BYTES: usize>([[u32; 256]; BYTES]);

impl<const BYTES: usize> Permuter<[u32; 1]> for Lookups<BYTES> {
    fn new(images: &[u16]) -> Self {
        let mut tables = [[0; 256]; BYTES];
        for (bit, image) in images.iter().enumerate() {
            let (without, with) = tables[bit / 8].split_at_mut(1 << (bit % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | 1 << image);
        }
        Self(tables)
    }

    #[inline(always)]
    fn permute(&self, [row]: [u32; 1]) -> [u32; 1] {
        [self.0.iter().zip(row.to_le_bytes()).fold(0, |bits, (table, byte)| bits | table[usize::from(byte)])]
    }
}

/// For each of 128 bits, the byte that it comes from and its bit in that. AVX2 fetches and tests 32 at a time.
#[cfg(target_arch = "x86_64")]
#[repr(align(32))]
pub struct Shuffles {
    bytes: [[u8; 32]; 4],
    bits: [[u8; 32]; 4],
}

#[cfg(target_arch = "x86_64")]
impl Shuffles {
    pub fn exist() -> bool {
        std::arch::is_x86_feature_detected!("avx2")
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn gather(&self, row: [u64; 2]) -> [u64; 2] {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        let row = _mm256_broadcastsi128_si256(cast(row));
        let part = |part: usize| {
            let (bytes, bits) = (_mm256_shuffle_epi8(row, cast(self.bytes[part])), cast(self.bits[part]));
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits)) as u32)
        };
        [part(0) | part(1) << 32, part(2) | part(3) << 32]
    }
}

#[cfg(target_arch = "x86_64")]
impl Permuter<[u64; 2]> for Shuffles {
    fn new(images: &[u16]) -> Self {
        assert!(Self::exist());
        // A shuffle gives zero for an index with its top bit set.
        let mut shuffles = Self { bytes: [[u8::MAX; _]; _], bits: [[1; _]; _] };
        for (bit, &image) in images.iter().enumerate() {
            shuffles.bytes.as_flattened_mut()[usize::from(image)] = (bit / 8) as u8;
            shuffles.bits.as_flattened_mut()[usize::from(image)] = 1 << (bit % 8);
        }
        shuffles
    }

    #[inline(always)]
    fn permute(&self, row: [u64; 2]) -> [u64; 2] {
        // SAFETY: `new` is the only way to make one, and it asserts that the processor has AVX2.
        unsafe { self.gather(row) }
    }
}
