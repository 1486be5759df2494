/* Eight 64-bit lanes: the whole of what the IFMA algorithms know of the hardware.
 *
 * A vector is a compiler vector type, so +, -, &, |, ~, <<, >> and v[i] are ordinary C. Only the two
 * multiplications differ between the real lanes and their plain twin. An algorithm is written once, in a
 * header whose functions are all marked LANES_FUNCTION or LANES_INLINE, and two source files include it:
 *
 *     #define LANES_EMULATED 1         #define LANES_EMULATED 0
 *     #include "lanes/vector.h"        #include "lanes/vector.h"
 *
 * LANES_NAME(f) is f_emulated in the first and f_ifma in the second. A compiler without IFMA gets the twin
 * in both, and a CPU without it must never reach f_ifma. */
#ifndef OPCOUNT_LANES_VECTOR_H
#define OPCOUNT_LANES_VECTOR_H

#include <stdint.h>
#include <string.h>

enum { LANES = 8, DIGIT_BITS = 52 };
#define DIGIT_MASK ((UINT64_C(1) << DIGIT_BITS) - 1)

/* Vectors never cross a source file by value, so the calling convention does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"

/* Any array of limbs may be read and written as vectors. */
typedef uint64_t vector __attribute__((vector_size(64), aligned(8), may_alias));
typedef int64_t signed_vector __attribute__((vector_size(64)));

#if LANES_EMULATED
#define LANES_NAME(name) name##_emulated
#else
#define LANES_NAME(name) name##_ifma
#endif

#if !LANES_EMULATED && defined(__x86_64__)
#include <immintrin.h>

#define LANES_FUNCTION __attribute__((target("avx512f,avx512ifma")))
#ifdef OPCOUNT_CONTRACTS
/* The sanitizers would take minutes to instrument the expanded code. */
#define LANES_INLINE static inline LANES_FUNCTION
#define LANES_UNROLL
#else
#define LANES_INLINE static inline __attribute__((always_inline)) LANES_FUNCTION
/* Unrolls the next loop when its length is a constant, which keeps its vectors in registers. */
#define LANES_UNROLL _Pragma("GCC unroll 16")
#endif

LANES_INLINE vector vector_add_low_product(vector sum, vector a, vector b) {
    return (vector)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

LANES_INLINE vector vector_add_high_product(vector sum, vector a, vector b) {
    return (vector)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

#else

#define LANES_FUNCTION
#define LANES_INLINE static inline
#define LANES_UNROLL

/* sum + the low 52 bits of a * b. The top 12 bits of a and b are ignored. */
LANES_INLINE vector vector_add_low_product(vector sum, vector a, vector b) {
    for (int i = 0; i < LANES; i++)
        sum[i] += a[i] * b[i] & DIGIT_MASK;
    return sum;
}

/* sum + the high 52 bits of that product. */
LANES_INLINE vector vector_add_high_product(vector sum, vector a, vector b) {
    for (int i = 0; i < LANES; i++)
        sum[i] += (uint64_t)((unsigned __int128)(a[i] & DIGIT_MASK) * (b[i] & DIGIT_MASK) >> DIGIT_BITS);
    return sum;
}

#endif

LANES_INLINE vector vector_broadcast(uint64_t x) {
    return (vector){x, x, x, x, x, x, x, x};
}

/* An arithmetic shift, which keeps the sign of each lane. */
LANES_INLINE vector vector_shift_signed(vector a, int bits) {
    return (vector)((signed_vector)a >> bits);
}

/* Lane i of the result is lane index_i of the sixteen lanes of a, then b. The indices are constants. */
#ifdef __clang__
#define VECTOR_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define VECTOR_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (signed_vector){__VA_ARGS__})
#endif

#endif
