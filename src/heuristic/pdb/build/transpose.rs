//! Transposes bits: 64 rows become a word for each order.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, pod_read_unaligned};

use super::word::Word;
use crate::budget::Stop;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::cpu::accelerated;
use crate::heuristic::pdb::table::Table;
use crate::heuristic::pdb::words::Words;

pub const BLOCK: usize = 64;
const WORDS_BETWEEN_CHECKS: usize = 1 << 15;

/// Fills a table from its planes, which have a row after a row.
///
/// The builder wants each row in one piece. A search wants each order in one piece, since most moves keep the
/// order, and its reads then stay on pages that it has just used.
pub fn by_order<W: Word>(by_row: &[W], table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    let planes = table.pattern.planes();
    let length = by_row.len() / planes / table.layout.rows();
    let (bands, block_words) = (table.layout.rows().div_ceil(BLOCK), BLOCK * length);
    let mut blocks = Words::zeroed(planes * block_words, context.room)?;
    table.allocate(context)?;
    let (blocks, by_order) = (&mut *blocks, &mut *table.words);
    accelerated(
        #[inline(always)]
        || {
            for band in 0..bands {
                if band % WORDS_BETWEEN_CHECKS.div_ceil(block_words) == 0 {
                    context.check()?;
                }
                for (block, plane) in blocks.chunks_mut(block_words).zip(by_row.chunks(by_row.len() / planes))
                {
                    let rows = &plane[band * block_words..plane.len().min((band + 1) * block_words)];
                    block.iter_mut().zip(rows).for_each(|(wide, &word)| *wide = word.into());
                    block[rows.len()..].fill(0);
                    flip(block, length);
                }
                for (order, words) in by_order.chunks_exact_mut(bands * planes).enumerate() {
                    let at = word_of(order, length);
                    if planes == 1 {
                        words[band] = blocks[at];
                        continue;
                    }
                    for half in 0..2 {
                        let [low, high] = [at, block_words + at].map(|at| spread(blocks[at] >> (32 * half)));
                        words[2 * band + half] = low | high << 1;
                    }
                }
            }
            Ok(())
        },
    )
}

/// Where an order is in a transposed block.
#[inline(always)]
pub fn word_of(order: usize, length: usize) -> usize {
    order % BLOCK * length + order / BLOCK
}

/// Runs of `run` ones and `run` zeros, the ones lowest.
#[inline(always)]
const fn stripes(run: usize) -> u64 {
    u64::MAX / ((1 << run) + 1)
}

/// Moves each of the low 32 bits to twice its position.
#[inline(always)]
pub fn spread(half: u64) -> u64 {
    [16, 8, 4, 2, 1].into_iter().fold(half & stripes(32), |bits, run| (bits | bits << run) & stripes(run))
}

/// Transposes each square of bits in 64 rows of `length` words, by swapping ever smaller corners.
pub fn flip(block: &mut [u64], length: usize) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the feature has just been detected.
        return unsafe { flip_avx2(block, length) };
    }
    flip_with(block, length, swap_lanes::<4>, swap_lanes::<2>);
}

/// The compiler vectorises [`swap_lanes`] so badly that it takes three times as long.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn flip_avx2(block: &mut [u64], length: usize) {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let swap = |above: __m256i, below: __m256i, run: usize| {
        let (shift, mask) = (_mm_cvtsi32_si128(run as i32), cast([stripes(run); 4]));
        let differing = _mm256_and_si256(_mm256_xor_si256(_mm256_srl_epi64(above, shift), below), mask);
        [_mm256_xor_si256(above, _mm256_sll_epi64(differing, shift)), _mm256_xor_si256(below, differing)]
    };
    let half = |above, below, run| {
        swap(_mm256_castsi128_si256(above), _mm256_castsi128_si256(below), run)
            .map(|wide| _mm256_castsi256_si128(wide))
    };
    // The commonest lengths are spelled out, so that their loops unroll.
    match length {
        1 => flip_with(block, 1, swap, half),
        2 => flip_with(block, 2, swap, half),
        12 => flip_with(block, 12, swap, half),
        _ => flip_with(block, length, swap, half),
    }
}

/// Swaps the high `run` bits of each pair of runs in `above` with the low ones in `below`.
#[inline(always)]
fn swap_lanes<const LANES: usize>(
    mut above: [u64; LANES],
    mut below: [u64; LANES],
    run: usize,
) -> [[u64; LANES]; 2] {
    for (above, below) in above.iter_mut().zip(&mut below) {
        let differing = (*above >> run ^ *below) & stripes(run);
        (*above, *below) = (*above ^ differing << run, *below ^ differing);
    }
    [above, below]
}

#[inline(always)]
fn flip_with<Four: Pod, Two: Pod>(
    block: &mut [u64],
    length: usize,
    four: impl Fn(Four, Four, usize) -> [Four; 2],
    two: impl Fn(Two, Two, usize) -> [Two; 2],
) {
    let block = &mut block[..BLOCK * length];
    swap_corners::<8, _>(block, 0..8 * length, &four);
    for rows in block.chunks_exact_mut(8 * length) {
        swap_corners::<1, _>(rows, 0..length, &four);
        swap_corners::<1, _>(rows, length / 4 * 4..length, &two);
        swap_corners::<1, _>(rows, length / 2 * 2..length, &swap_lanes::<1>);
    }
}

/// Swaps the corners of `4 * RUN`, `2 * RUN` and `RUN` bits among eight parts of `words.end` words, for as many
/// whole vectors as `words` has. Eight vectors fit the registers, so three rounds take one load and one store.
#[inline(always)]
fn swap_corners<const RUN: usize, V: Pod>(
    parts: &mut [u64],
    words: Range<usize>,
    swap: &impl Fn(V, V, usize) -> [V; 2],
) {
    let lanes = size_of::<V>() / size_of::<u64>();
    for vector in 0..words.len() / lanes {
        let at = |part| part * words.end + words.start + vector * lanes;
        let get = |part| -> V { pod_read_unaligned(cast_slice(&parts[at(part)..at(part) + lanes])) };
        let vectors = [get(0), get(1), get(2), get(3), get(4), get(5), get(6), get(7)];
        let swapped = round(round(round(vectors, 4 * RUN, swap), 2 * RUN, swap), RUN, swap);
        for (part, vector) in swapped.iter().enumerate() {
            parts[at(part)..at(part) + lanes].copy_from_slice(cast_slice(std::slice::from_ref(vector)));
        }
    }
}

/// Swaps between the first four vectors and the last, and shuffles them. Three shuffles put each back in its place.
#[inline(always)]
fn round<V>([a, b, c, d, e, f, g, h]: [V; 8], run: usize, swap: &impl Fn(V, V, usize) -> [V; 2]) -> [V; 8] {
    let [[a, e], [b, f], [c, g], [d, h]] =
        [swap(a, e, run), swap(b, f, run), swap(c, g, run), swap(d, h, run)];
    [a, e, b, f, c, g, d, h]
}
