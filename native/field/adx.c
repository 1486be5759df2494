/* Picks routines from the table that adx_generator writes. */
#include "field/adx_layout.h"
#include "field/backend.h"

#ifdef OPCOUNT_ADX
#include <cpuid.h>

#define CHECK_OFFSET(member, offset) _Static_assert(offsetof(field, member) == offset, #member)
CHECK_OFFSET(modulus, FIELD_AT_MODULUS);
CHECK_OFFSET(negated, FIELD_AT_NEGATED);
CHECK_OFFSET(degree, FIELD_AT_DEGREE);
CHECK_OFFSET(montgomery, FIELD_AT_MONTGOMERY);
CHECK_OFFSET(reciprocal, FIELD_AT_RECIPROCAL);
CHECK_OFFSET(estimate_shift, FIELD_AT_ESTIMATE_SHIFT);
CHECK_OFFSET(estimate_scale, FIELD_AT_ESTIMATE_SCALE);
CHECK_OFFSET(estimate_bits, FIELD_AT_ESTIMATE_BITS);
CHECK_OFFSET(fold, FIELD_AT_FOLD);
CHECK_OFFSET(fold_limbs, FIELD_AT_FOLD_LIMBS);
CHECK_OFFSET(fold_shift, FIELD_AT_FOLD_SHIFT);
CHECK_OFFSET(fold_scale, FIELD_AT_FOLD_SCALE);
CHECK_OFFSET(small_residue, FIELD_AT_SMALL_RESIDUE);

/* Below this size, an interleaved product beats a dedicated square with a separate reduction. */
#define DEDICATED_SQUARE_LIMBS 6

typedef struct {
    field_binary *add, *sub, *add_unreduced, *add_wide, *sub_wide, *reduce_tripled_add, *reduce_tripled_sub;
    field_unary *neg, *halve, *reduce;
    field_scaled *add_scaled, *add_scaled_wide;
    field_ternary *sub_two_wide;
} adx_linear;

/* NULL where the limb count does not allow the method. */
typedef struct {
    field_binary *mul;
    field_unary *sqr;
} adx_products;

typedef struct {
    adx_linear linear[3]; /* for degree 1, 2 and more */
    field_scaled *add_gaussian_wide;
    adx_products wide, montgomery, interleaved, folded;
    struct {
        adx_products reduced, wide;
    } quadratic[3]; /* for x^2 = -1, another negative number and a positive one */
} adx_routines;

extern const adx_routines adx_table[ADX_UNROLLED_LIMBS];

static const adx_routines *routines_of(const field *f) {
    return f->backend == FIELD_ADX && f->limbs <= ADX_UNROLLED_LIMBS ? &adx_table[f->limbs - 1] : NULL;
}

bool field_backend_available(field_backend backend) {
    unsigned eax, features, ecx, edx;
    return backend == FIELD_PORTABLE || (__get_cpuid_count(7, 0, &eax, &features, &ecx, &edx) &&
                                         features & bit_BMI2 && features & bit_ADX);
}

void adx_set_linear(field *f) {
    const adx_routines *table = routines_of(f);
    if (!table)
        return;
    const adx_linear *linear = &table->linear[f->degree < 3 ? f->degree - 1 : 2];
    f->routines.add = linear->add;
    f->routines.sub = linear->sub;
    f->routines.neg = linear->neg;
    f->routines.add_unreduced = linear->add_unreduced;
    f->routines.add_scaled = linear->add_scaled;
    f->routines.add_wide = linear->add_wide;
    f->routines.sub_wide = linear->sub_wide;
    f->routines.add_scaled_wide = linear->add_scaled_wide;
    f->routines.reduce = linear->reduce;
    f->routines.halve = linear->halve;
    f->routines.sub_two_wide = linear->sub_two_wide;
    f->routines.reduce_tripled_add = linear->reduce_tripled_add;
    f->routines.reduce_tripled_sub = linear->reduce_tripled_sub;
    if (f->degree == 2 && f->small_residue == -1)
        f->routines.add_gaussian_wide = table->add_gaussian_wide;
}

static void set_products(field *f, const adx_products *reduced, const adx_products *wide) {
    f->routines.mul_wide = wide->mul;
    f->routines.sqr_wide = wide->sqr;
    if (reduced->mul) {
        f->routines.mul = reduced->mul;
        f->routines.sqr = reduced->sqr;
    }
}

void adx_set_products(field *f) {
    const adx_routines *table = routines_of(f);
    if (!table)
        return;
    set_products(f, f->fold ? &table->folded : &table->montgomery, &table->wide);
    if (!f->fold && table->interleaved.mul && field_has_room(f, 2)) {
        f->routines.mul = table->interleaved.mul;
        if (f->limbs < DEDICATED_SQUARE_LIMBS)
            f->routines.sqr = table->interleaved.sqr;
    }
}

void adx_set_quadratic_products(field *f) {
    const adx_routines *table = routines_of(f);
    int64_t c = f->small_residue;
    limb magnitude = (limb)(c < 0 ? -c : c);
    size_t kind = c == -1 ? 0 : c < 0 ? 1 : 2;
    if (table && table->quadratic[kind].wide.mul && c % 2 && field_has_room(f, c == -1 ? 4 : magnitude + 1))
        set_products(f, &table->quadratic[kind].reduced, &table->quadratic[kind].wide);
}

#else

bool field_backend_available(field_backend backend) {
    return backend == FIELD_PORTABLE;
}

void adx_set_linear(field *f) {
    (void)f;
}

void adx_set_products(field *f) {
    (void)f;
}

void adx_set_quadratic_products(field *f) {
    (void)f;
}

#endif
