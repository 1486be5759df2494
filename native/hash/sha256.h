/* SHA-256 (FIPS 180-4), and expand_message_xmd over it (RFC 9380). */
#ifndef OPCOUNT_SHA256_H
#define OPCOUNT_SHA256_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SHA256_BYTES = 32, SHA256_BLOCK_BYTES = 64, EXPAND_MAX_BYTES = 255 * SHA256_BYTES };

typedef struct {
    uint32_t state[8];
    uint8_t pending[SHA256_BLOCK_BYTES];
    uint64_t length;
    bool accelerated;
} sha256;

/* `accelerated` asks for the SHA extensions, which the CPU must have. */
void sha256_start(sha256 *h, bool accelerated);
void sha256_absorb(sha256 *h, const void *data, size_t size);
void sha256_finish(sha256 *h, uint8_t digest[SHA256_BYTES]);

/* `size` is at most EXPAND_MAX_BYTES. The tag may have any length. */
void expand_message_xmd(uint8_t *out, size_t size, const void *message, size_t message_size, const void *tag,
                        size_t tag_size, bool accelerated);

#endif
