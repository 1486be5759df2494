#include "pairing/part.h"

#include "group/hashing.h"
#include "group/weierstrass.h"
#include "machine/instruction.h"
#include "pairing/pairing.h"
#include "tower/cyclotomic.h"
#include "tower/part.h"

#define MAX_COUNT (1 << 20)
/* Longer products go in batches, which stay in cache and can be interrupted. The extra squarings cost 0.3 %.
 */
#define BATCH_PAIRS 192

typedef struct {
    pairing e;
    const group *first, *second;
} pairing_part;

static const limb *read_element(setup *s, const spec *node, const char *key, const field *f) {
    if (!spec_has(s, node, key))
        return NULL;
    limb *element = setup_allocate(s, f->size, sizeof(limb));
    for (size_t i = 0; i < f->degree; i++)
        spec_limbs(s, spec_item(s, node, key, i), NULL, element + i * f->limbs, f->limbs);
    field_from_integers(f, element, element);
    return element;
}

static void read_chain(setup *s, const spec *part, pairing *e) {
    e->addend_count = spec_count(s, part, "addends");
    e->step_count = spec_count(s, part, "steps");
    if (e->addend_count > INT8_MAX || !e->step_count)
        setup_fail(s, "the Miller loop is empty, or adds too many different points");
    addend *addends = setup_allocate(s, e->addend_count, sizeof *addends);
    for (size_t i = 0; i < e->addend_count; i++) {
        const spec *node = spec_item(s, part, "addends", i);
        addends[i] =
            (addend){(size_t)spec_integer(s, node, "power", 0, MAX_COUNT), spec_flag(s, node, "negated"),
                     read_element(s, node, "scale_x", e->twist), read_element(s, node, "scale_y", e->twist)};
    }
    int8_t *steps = setup_allocate(s, e->step_count, sizeof *steps);
    for (size_t i = 0; i < e->step_count; i++)
        steps[i] = (int8_t)spec_integer(s, spec_item(s, part, "steps", i), NULL, STEP_DOUBLE,
                                        (int64_t)e->addend_count - 1);
    e->addends = addends;
    e->steps = steps;
}

static size_t read_operand(setup *s, const spec *step, size_t position, size_t most) {
    return (size_t)spec_integer(s, spec_item(s, step, NULL, position), NULL, 0, (int64_t)most);
}

static power_program read_program(setup *s, const spec *node, const field *target) {
    size_t registers = (size_t)spec_integer(s, node, "registers", 1, MAX_COUNT);
    size_t length = spec_count(s, node, "steps"), last = registers - 1;
    program_operation highest = cyclotomic_is_sextic(target) ? PROGRAM_CONTINUE : PROGRAM_SQUARE;
    if (!length)
        setup_fail(s, "the final exponentiation is empty");
    program_step *steps = setup_allocate(s, length, sizeof *steps);
    for (size_t i = 0; i < length; i++) {
        const spec *step = spec_item(s, node, "steps", i);
        steps[i] = (program_step){(program_operation)read_operand(s, step, 0, highest),
                                  read_operand(s, step, 1, last), read_operand(s, step, 2, last),
                                  read_operand(s, step, 3, last), read_operand(s, step, 4, MAX_COUNT)};
    }
    return (power_program){registers, length, steps};
}

/* The points of a list in affine form, one after another. */
static limb *affine_points(call *c, const group *g, const argument *lists[], size_t list_count) {
    size_t count = 0;
    for (size_t list = 0; list < list_count; list++)
        count += lists[list]->count;
    limb *elements = call_scratch(c, count, g->element_size * sizeof(limb)), *next = elements;
    limb *entries = call_scratch(c, count, g->entry_size * sizeof(limb));
    for (size_t list = 0; list < list_count; list++)
        for (size_t i = 0; i < lists[list]->count; i++, next += g->element_size)
            group_copy(g, next, lists[list]->items[i]);
    if (count)
        g->law->to_entries(g, entries, elements, count);
    return entries;
}

static void move_entry(const group *g, limb *entries, size_t to, size_t from) {
    memmove(entries + to * g->entry_size, entries + from * g->entry_size, g->entry_size * sizeof(limb));
}

/* Gathers the four lists, and leaves out the pairs that hold an identity. */
static pairing_arguments gather(call *c) {
    const pairing_part *part = c->part;
    const group *g1 = part->first, *g2 = part->second;
    const argument *in = c->in;
    if (in[0].count != in[1].count || in[2].count != in[3].count)
        call_fail(c, "a product of pairings needs as many points of G2 as of G1");
    limb *first = affine_points(c, g1, (const argument *[]){&in[0], &in[2]}, 2);
    limb *second = affine_points(c, g2, (const argument *[]){&in[1]}, 1);
    limb *prepared_first = first + in[0].count * g1->entry_size;
    const limb **prepared = call_scratch(c, in[3].count, sizeof *prepared);
    pairing_arguments kept = {0, 0, first, second, prepared_first, prepared};
    for (size_t i = 0; i < in[0].count; i++) {
        if (affine_is_identity(g1, first + i * g1->entry_size) ||
            affine_is_identity(g2, second + i * g2->entry_size))
            continue;
        move_entry(g1, first, kept.count, i);
        move_entry(g2, second, kept.count++, i);
    }
    for (size_t i = 0; i < in[2].count; i++) {
        if (affine_is_identity(g1, prepared_first + i * g1->entry_size))
            continue;
        move_entry(g1, prepared_first, kept.prepared_count, i);
        prepared[kept.prepared_count++] = in[3].items[i];
    }
    return kept;
}

static void exponentiate(call *c, const limb *value) {
    const pairing *e = c->part;
    /* Only points outside the subgroups can lie on a line of the loop. */
    if (field_is_zero(e->target, value))
        call_fail(c, "the pairing is not defined at these points, which are outside its groups");
    limb *registers = call_scratch(c, e->final_exponent.registers, e->target->size * sizeof(limb));
    run_power_program(e->target, &e->final_exponent, c->out, value, registers);
}

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

/* Removes up to BATCH_PAIRS pairs from `rest`, and returns them. */
static pairing_arguments take_batch(const pairing *e, pairing_arguments *rest) {
    pairing_arguments batch = *rest;
    batch.count = at_most(rest->count, BATCH_PAIRS);
    batch.prepared_count = at_most(rest->prepared_count, BATCH_PAIRS - batch.count);
    rest->count -= batch.count;
    rest->first += 2 * batch.count * e->twist->limbs;
    rest->second += 2 * batch.count * e->twist->size;
    rest->prepared_count -= batch.prepared_count;
    rest->prepared_first += 2 * batch.prepared_count * e->twist->limbs;
    rest->prepared += batch.prepared_count;
    return batch;
}

static void run_miller_loop(call *c) {
    const pairing *e = c->part;
    pairing_arguments rest = gather(c), batch = take_batch(e, &rest);
    limb *scratch = call_scratch(c, miller_scratch(e, batch.count, BATCH_PAIRS), sizeof(limb));
    limb value[e->target->size];
    miller_loop(e, c->out, &batch, scratch);
    while (rest.count || rest.prepared_count) {
        call_poll(c);
        batch = take_batch(e, &rest);
        miller_loop(e, value, &batch, scratch);
        field_mul(e->target, c->out, c->out, value);
    }
}

static void run_final_exponentiation(call *c) {
    exponentiate(c, c->in[0].data);
}

static void run_product(call *c) {
    run_miller_loop(c);
    exponentiate(c, c->out);
}

static void run_setup(call *c) {
    const pairing_part *part = c->part;
    const group *g = part->second;
    limb point[g->entry_size];
    g->law->to_entries(g, point, c->in[0].data, 1);
    if (affine_is_identity(g, point))
        memset(c->out, 0, prepared_size(&part->e) * sizeof(limb));
    else
        prepare_lines(&part->e, c->out, point, call_scratch(c, preparing_scratch(&part->e), sizeof(limb)));
}

static void run_hash(call *c) {
    hash_to_field(c, ((const pairing *)c->part)->target, c->out, 1);
    exponentiate(c, c->out);
}

#define INSTRUCTIONS(SECOND)                                                                                 \
    {                                                                                                        \
        {"pairing_setup", SECOND " > LINES", run_setup},                                                     \
        {"pairing_product", "GROUP1* " SECOND "* GROUP1* LINES* > TARGET", run_product},                     \
        {"miller_loop", "GROUP1* " SECOND "* GROUP1* LINES* > MILLER", run_miller_loop},                     \
        {"final_exponentiation", "MILLER > TARGET", run_final_exponentiation},                               \
        {"TARGET_hash", "BYTES BYTES > TARGET", run_hash},                                                   \
        {0},                                                                                                 \
    }
static const instruction ASYMMETRIC[] = INSTRUCTIONS("GROUP2"), SYMMETRIC[] = INSTRUCTIONS("GROUP1");

const void *build_pairing(setup *s, const spec *node) {
    pairing_part *part = setup_allocate(s, 1, sizeof *part);
    pairing *e = &part->e;
    part->first = setup_part(s, node, "first", "weierstrass");
    part->second = setup_part(s, node, "second", "weierstrass");
    e->twist = part->second->field;
    e->target = setup_part(s, node, "field", "field");
    e->twist_degree = e->target->degree / e->twist->degree;
    if (!e->target->extension || e->target->extension->degree != 2 || e->twist_degree < 2 ||
        e->twist_degree > 6)
        setup_fail(s,
                   "the target field must be of degree 2, 4 or 6 over the twist's, and quadratic at the top");
    e->divisive = spec_flag(s, node, "divisive");
    e->coordinates = (coordinates)spec_integer(s, node, "coordinates", HOMOGENEOUS, JACOBIAN);
    e->sparse_coefficient = read_optional_map(s, node, "sparse_coefficient", e->twist);
    e->coefficient = read_element(s, node, "coefficient", e->twist);
    if (!e->coefficient)
        setup_fail(s, "the twist has no coefficient");
    read_chain(s, node, e);
    e->final_exponent = read_program(s, spec_get(s, node, "final_exponent"), e->target);
    declare_kind(s, "LINES", prepared_size(e) * sizeof(limb));
    declare_kind(s, "MILLER", e->target->size * sizeof(limb));
    define_instructions(s, part->first == part->second ? SYMMETRIC : ASYMMETRIC, part);
    return part;
}
