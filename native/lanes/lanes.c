#include "lanes/lanes.h"

#include "group/weierstrass.h"

/* Two full vectors and a part of a third. */
enum { CHECKED_PAIRS = 19 };

/* The formulas never ask whether their operands are on the curve, so any distinct values will do. */
static bool agrees_with_scalar_code(setup *s, const group *g, lane_adder *adder) {
    const field *f = g->field;
    const size_t size = CHECKED_PAIRS * g->entry_size;
    limb *operands = setup_allocate(s, 2 * size, sizeof(limb)),
         *sums = setup_allocate(s, 2 * size, sizeof(limb));
    limb *scratch = setup_allocate(s, affine_pairs_scratch(g, CHECKED_PAIRS), sizeof(limb));
    /* Values just below p provoke carries; their inverses look random. */
    for (size_t i = 0; i < 2 * size / f->size; i++) {
        limb *value = operands + i * f->size;
        value[0] = i + 1;
        field_neg(f, value, value);
        if (i % 3 == 0)
            field_inv(f, value, value);
    }
    entry_pair pairs[2 * CHECKED_PAIRS];
    for (size_t i = 0; i < 2 * CHECKED_PAIRS; i++) {
        const limb *a = operands + i % CHECKED_PAIRS * g->entry_size;
        pairs[i] = (entry_pair){sums + i * g->entry_size, a, a + size, i % CHECKED_PAIRS % 2};
    }
    affine_add_pairs(g, pairs, CHECKED_PAIRS, scratch);
    adder(f, pairs + CHECKED_PAIRS, CHECKED_PAIRS, scratch);
    return limbs_compare(sums, sums + size, size) == 0;
}

void lanes_attach(setup *s, group *g) {
    const field *f = g->field;
    const char *backend = setup_backend(s);
    lane_adder *adder = !strcmp(backend, "ifma")            ? lanes_add_pairs_ifma
                        : !strcmp(backend, "ifma-emulated") ? lanes_add_pairs_emulated
                                                            : NULL;
    if (!adder || f->degree > 1 || f->fold || f->limbs < LANE_LEAST_LIMBS || f->limbs > LANE_MOST_LIMBS)
        return;
    if (!agrees_with_scalar_code(s, g, adder))
        setup_fail(s, "the ifma back end failed its self-check on this CPU; choose the adx back end");
    g->lanes = adder;
}
