#include "hash/sha256.h"

#include <string.h>

/* The fractional parts of the cube roots of the first 64 primes. */
static const uint32_t ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static inline uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void compress_portably(uint32_t state[8], const uint8_t *block) {
    uint32_t w[64];
    for (int i = 0; i < 16; i++, block += 4)
        w[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
    for (int i = 16; i < 64; i++)
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
               (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
#pragma GCC unroll 8
    for (int i = 0; i < 64; i++) {
        uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (g ^ (e & (f ^ g))) +
                         ROUND_CONSTANTS[i] + w[i];
        uint32_t second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) | (c & (a | b)));
        h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

#if defined(__x86_64__)
#include <immintrin.h>

/* The instructions hold the state as the words (a, b, e, f) and (c, d, g, h), highest lane first. */
__attribute__((target("sha,sse4.1"))) static void compress_natively(uint32_t state[8], const uint8_t *data,
                                                                    size_t blocks) {
    const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    __m128i dcba = _mm_shuffle_epi32(_mm_loadu_si128((const void *)state), 0x1b);
    __m128i hgfe = _mm_shuffle_epi32(_mm_loadu_si128((const void *)(state + 4)), 0x1b);
    __m128i abef = _mm_unpackhi_epi64(hgfe, dcba), cdgh = _mm_unpacklo_epi64(hgfe, dcba), w[4];
    for (; blocks--; data += SHA256_BLOCK_BYTES) {
        __m128i old_abef = abef, old_cdgh = cdgh;
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++) {
            if (i < 4) {
                w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(data + 16 * i)), big_endian);
            } else {
                __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[i % 4], w[(i + 1) % 4]),
                                                _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4));
                w[i % 4] = _mm_sha256msg2_epu32(partial, w[(i + 3) % 4]);
            }
            __m128i words = _mm_add_epi32(w[i % 4], _mm_loadu_si128((const void *)(ROUND_CONSTANTS + 4 * i)));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, words);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(words, 0x0e));
        }
        abef = _mm_add_epi32(abef, old_abef);
        cdgh = _mm_add_epi32(cdgh, old_cdgh);
    }
    _mm_storeu_si128((void *)state, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1b));
    _mm_storeu_si128((void *)(state + 4), _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1b));
}
#endif

static void compress(sha256 *h, const uint8_t *data, size_t blocks) {
#if defined(__x86_64__)
    if (h->accelerated) {
        compress_natively(h->state, data, blocks);
        return;
    }
#endif
    for (; blocks--; data += SHA256_BLOCK_BYTES)
        compress_portably(h->state, data);
}

void sha256_start(sha256 *h, bool accelerated) {
    static const uint32_t initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    memcpy(h->state, initial, sizeof initial);
    h->length = 0;
    h->accelerated = accelerated;
}

void sha256_absorb(sha256 *h, const void *data, size_t size) {
    for (const uint8_t *next = data; size;) {
        size_t held = h->length % SHA256_BLOCK_BYTES, room = SHA256_BLOCK_BYTES - held, taken;
        if (!held && size >= SHA256_BLOCK_BYTES) {
            taken = size - size % SHA256_BLOCK_BYTES;
            compress(h, next, size / SHA256_BLOCK_BYTES);
        } else {
            taken = size < room ? size : room;
            memcpy(h->pending + held, next, taken);
            if (taken == room)
                compress(h, h->pending, 1);
        }
        h->length += taken, next += taken, size -= taken;
    }
}

void sha256_finish(sha256 *h, uint8_t digest[SHA256_BYTES]) {
    uint8_t padding[SHA256_BLOCK_BYTES + 8] = {0x80};
    size_t before_length = SHA256_BLOCK_BYTES - (h->length + 8) % SHA256_BLOCK_BYTES;
    for (int i = 0; i < 8; i++)
        padding[before_length + i] = (uint8_t)(8 * h->length >> (56 - 8 * i));
    sha256_absorb(h, padding, before_length + 8);
#pragma GCC unroll 32
    for (int i = 0; i < SHA256_BYTES; i++)
        digest[i] = (uint8_t)(h->state[i / 4] >> (24 - 8 * (i % 4)));
}

static void finish_with_tag(sha256 *h, uint8_t *digest, uint8_t counter, const void *tag, uint8_t tag_size) {
    sha256_absorb(h, &counter, 1);
    sha256_absorb(h, tag, tag_size);
    sha256_absorb(h, &tag_size, 1);
    sha256_finish(h, digest);
}

void expand_message_xmd(uint8_t *out, size_t size, const void *message, size_t message_size, const void *tag,
                        size_t tag_size, bool accelerated) {
    static const uint8_t zeros[SHA256_BLOCK_BYTES];
    uint8_t short_tag[SHA256_BYTES], first[SHA256_BYTES], block[SHA256_BYTES] = {0};
    sha256 h;
    if (tag_size > 255) {
        sha256_start(&h, accelerated);
        sha256_absorb(&h, "H2C-OVERSIZE-DST-", 17);
        sha256_absorb(&h, tag, tag_size);
        sha256_finish(&h, short_tag);
        tag = short_tag, tag_size = SHA256_BYTES;
    }
    sha256_start(&h, accelerated);
    sha256_absorb(&h, zeros, sizeof zeros);
    sha256_absorb(&h, message, message_size);
    sha256_absorb(&h, (uint8_t[]){(uint8_t)(size >> 8), (uint8_t)size}, 2);
    finish_with_tag(&h, first, 0, tag, (uint8_t)tag_size);
    for (size_t done = 0; done < size; done += SHA256_BYTES) {
        for (int i = 0; i < SHA256_BYTES; i++)
            block[i] ^= first[i];
        sha256_start(&h, accelerated);
        sha256_absorb(&h, block, SHA256_BYTES);
        finish_with_tag(&h, block, (uint8_t)(done / SHA256_BYTES + 1), tag, (uint8_t)tag_size);
        memcpy(out + done, block, size - done < SHA256_BYTES ? size - done : SHA256_BYTES);
    }
}
