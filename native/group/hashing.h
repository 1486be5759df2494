/* Hashing to fields and curves, in the framework of RFC 9380 with expand_message_xmd over SHA-256. */
#ifndef OPCOUNT_GROUP_HASHING_H
#define OPCOUNT_GROUP_HASHING_H

#include "group/group.h"
#include "machine/instruction.h"

typedef enum { MAP_SVDW, MAP_SSWU, MAP_ELLIGATOR } map_kind;

typedef struct {
    const limb *coefficients; /* the constant term first */
    size_t count;
} polynomial;

/* Each map offers a few x, at one of which `cubic` is a square. That gives a point of y^2 = cubic(x), which
 * is the curve itself for Shallue and van de Woestijne's map, an isogenous curve for the simplified SWU map,
 * and the Montgomery form of an Edwards curve for Elligator 2. */
struct curve_map {
    map_kind kind;
    polynomial cubic;
    const limb *constants; /* Z first; see each map */
    /* SSWU only: (x, y) -> (x_top(x) / kernel(x)^2, y * y_top(x) / kernel(x)^3). */
    polynomial x_top, y_top, kernel;
};

/* The RFC's hash_to_field of the call's first two arguments, a message and a tag. */
void hash_to_field(call *c, const field *f, limb *r, size_t count);

/* @_hash and @_encode: the RFC's hash_to_curve and encode_to_curve. */
extern const instruction CURVE_HASHES[];

#endif
