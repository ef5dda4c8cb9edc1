/* A vector of one lane. This search packs its nodes after every few operations, and in plain C that
 * makes the four lanes of simd/portable.h twice as slow as none. */
#include "simd/vector.h"

#define FOR_THIS_SET(name) name##_portable
#define TARGET

typedef uint32_t vector;

#define load(address) (*(const vector *)(address))
#define store(address, a) (*(vector *)(address) = (a))
#define store_kept(address, a, lanes, wide) store(address, a)
#define splat(word, wide) ((vector)(word))
#define shift_up(a, by, wide) ((a) << (by))
#define shift_down(a, by, wide) ((a) >> (by))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define differ(a, b) ((a) ^ (b))
#define without(a, b) ((a) & ~(b))
#define lowest_bits(a) ((a) & (0 - (a)))
#define bit_positions(a) ((vector)nq_lowest_bit(a))
#define add_bit_counts(sums, a) ((sums) + nq_bit_count(a))
#define disjoint_lanes(a, b, wide) ((unsigned)!((a) & (b)))
#define lanes_in(lanes) (lanes)
#define prepare_vectors()

#include "backtrack/loops_body.h"
