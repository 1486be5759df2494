/* Seeded randomness: the ChaCha20 stream of RFC 8439, keyed by a 64-bit seed, from a new block each call. */
#include "machine/runtime.h"

static inline uint32_t rotate(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static inline void quarter_round(uint32_t x[16], int a, int b, int c, int d) {
    x[a] += x[b], x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d], x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b], x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d], x[b] = rotate(x[b] ^ x[c], 7);
}

static void next_block(generator *g, uint8_t *out, size_t size) {
    uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, x[16];
    start[4] = (uint32_t)g->seed, start[5] = (uint32_t)(g->seed >> 32);
    start[12] = (uint32_t)g->block, start[13] = (uint32_t)(g->block >> 32);
    g->block++;
    for (int i = 0; i < 16; i++)
        x[i] = start[i];
    for (int round = 0; round < 10; round++) {
        quarter_round(x, 0, 4, 8, 12), quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14), quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15), quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13), quarter_round(x, 3, 4, 9, 14);
    }
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)((x[i / 4] + start[i / 4]) >> 8 * (i % 4));
}

void call_random(call *c, void *out, size_t size) {
    for (size_t done = 0; done < size; done += 64)
        next_block(&c->runtime->generator, (uint8_t *)out + done, size - done < 64 ? size - done : 64);
}
