#include "group/instructions.h"

#include "group/target.h"
#include "power/fixed_base.h"
#include "power/power.h"
#include "tower/cyclotomic.h"

static void run_identity(call *c) {
    const group *g = c->part;
    g->law->set_identity(g, c->out);
}

static void run_generator(call *c) {
    const group *g = c->part;
    group_copy(g, c->out, g->generator);
}

static void run_mul(call *c) {
    const group *g = c->part;
    g->law->mul(g, c->out, c->in[0].data, c->in[1].data);
}

static void run_div(call *c) {
    const group *g = c->part;
    limb inverse[g->element_size];
    g->law->invert(g, inverse, c->in[1].data);
    g->law->mul(g, c->out, c->in[0].data, inverse);
}

static void run_square(call *c) {
    const group *g = c->part;
    g->law->square(g, c->out, c->in[0].data, 1);
}

static void run_inv(call *c) {
    const group *g = c->part;
    g->law->invert(g, c->out, c->in[0].data);
}

static void run_eq(call *c) {
    const group *g = c->part;
    c->number = g->law->equal(g, c->in[0].data, c->in[1].data);
}

static void run_in_subgroup(call *c) {
    const group *g = c->part;
    c->number = g->law != &target_law || cyclotomic_contains(g->field, c->in[0].data);
    if (c->number && g->membership) {
        limb image[g->element_size];
        power_by_recipe(c, g, image, c->in[0].data, g->membership);
        c->number = g->law->is_identity(g, image);
    }
}

typedef void power_method(call *c, const group *g, limb *r, const void *const *bases,
                          const exponent *exponents, size_t count);

static void run_product(call *c, power_method *method, const exponent *exponents) {
    if (c->in[0].count != c->in[1].count)
        call_fail(c, "there must be one exponent for each base");
    method(c, c->part, c->out, c->in[0].items, exponents, c->in[0].count);
}

static void run_batch(call *c) {
    run_product(c, power_in_subgroup, call_scalar_exponents(c, &c->in[1]));
}

static void run_bitexp(call *c) {
    run_product(c, power_in_subgroup, call_bigint_exponents(c, &c->in[1]));
}

static void run_plain_batch(call *c) {
    run_product(c, power_anywhere, call_bigint_exponents(c, &c->in[1]));
}

static void run_fixed_batch(call *c) {
    run_product(c, fixed_power, call_scalar_exponents(c, &c->in[1]));
}

static void run_fixed_bitexp(call *c) {
    run_product(c, fixed_power, call_bigint_exponents(c, &c->in[1]));
}

/* The numbers are the exponents' bits, the digits' width, the spacing of the rows and the coordinates of an
 * entry; 0 is the default of each. Only Edwards curves have a choice of coordinates, 2 or 3. */
static void run_table_setup(call *c) {
    const group *g = c->part;
    const size_t coordinates = c->in[4].count;
    if (coordinates == 1 || coordinates > 3)
        call_fail(c, "an entry of a table has 2 or 3 coordinates");
    const table_layout layout = {c->in[1].count, c->in[2].count, c->in[3].count,
                                 coordinates == 2 && g->compact};
    fixed_table_build(c, g, c->in[0].data, layout);
}

const instruction GROUP_INSTRUCTIONS[] = {
    {"@_identity", "> @", run_identity},
    {"@_mul", "@ @ > @", run_mul},
    {"@_div", "@ @ > @", run_div},
    {"@_square", "@ > @", run_square},
    {"@_inv", "@ > @", run_inv},
    {"@_eq", "@ @ > bool", run_eq},
    {"@_in_subgroup", "@ > bool", run_in_subgroup},
    {"@_batch", "@* INTEGER* > @", run_batch},
    {"@_bitexp", "@* BIGINT* > @", run_bitexp},
    {"@_plain_batch", "@* BIGINT* > @", run_plain_batch},
    {"@_table_setup", "@ int int int int > @_TABLE", run_table_setup},
    {"@_fixed_batch", "@_TABLE* INTEGER* > @", run_fixed_batch},
    {"@_fixed_bitexp", "@_TABLE* BIGINT* > @", run_fixed_bitexp},
    {0},
};

const instruction CURVE_INSTRUCTIONS[] = {
    {"@_generator", "> @", run_generator},
    {0},
};
