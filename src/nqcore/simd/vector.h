/* What each instruction set's header defines. A C file includes exactly one of them, and then loops
 * that are written in these terms alone.
 *
 *   vector            a register, or a pair of them, cut into 32-bit or (`wide`) 64-bit lanes
 *   TARGET            the attribute that lets a function use the instruction set
 *   FOR_THIS_SET(f)   the name f_avx2, f_neon and so on, which NQ_DISPATCH in isa.h calls
 *   prepare_vectors   fill this C file's tables; call it once, before any other thread uses them
 *
 *   load, store, store_low_halves, splat, shift_up, shift_down
 *   both (a & b), either (a | b), differ (a ^ b), without (a & ~b), blend, xor3, majority
 *   BLENDS_IN_ONE_STEP   defined where `blend` is a single instruction
 *   lowest_bits       the lowest set bit of each 32-bit lane
 *   bit_positions     the position of each such lane's only bit, or anything below 32 if it has none
 *   add_bit_counts    add a vector's set bits to 64-bit sums
 *   disjoint_lanes    a mask of the lanes in which two vectors share no bit
 *   lanes_in          how many lanes a mask has
 *   store_kept        store the lanes of a mask side by side; it may write a whole vector
 *   store_split       the same, and store the other lanes so that they end at a second address
 *
 * These see a vector as 16-bit fields, in blocks of eight:
 *
 *   load_blocks       load each block from its own address, a stride apart
 *   zip_low, zip_high in each block, alternate the first or the last four fields of two vectors
 *   zip_low_bytes, zip_high_bytes    the same for the first or the last eight bytes
 *   add_fields        add field to field; no sum may pass 16 bits
 *   popcount_bytes    count each byte's set bits; up to 31 such results may be added up
 *   POPCOUNT_BITS     how many low bits of each byte it can count; the others must be clear
 *   add_byte_pairs    add up the two bytes of each field
 *   add_products      add the products of two vectors' fields, each below 2^15, to 64-bit sums
 */
#ifndef NQ_VECTOR_H
#define NQ_VECTOR_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/bits.h"

#if defined(__GNUC__) || defined(__clang__)
#define UNROLLED _Pragma("GCC unroll 32")
#define PREFETCH(address) __builtin_prefetch(address, 0, 2) /* to the second cache */
#define PREFETCH_NEAR(address) __builtin_prefetch(address)  /* to the first */
#else
#define UNROLLED
#define PREFETCH(address) ((void)(address))
#define PREFETCH_NEAR PREFETCH
#endif

#endif
