#include "machine/parts.h"

#include <string.h>

#include "group/parts.h"
#include "hash/bytes.h"
#include "integers/bigint.h"
#include "integers/scalars.h"
#include "pairing/part.h"
#include "residue/residues.h"
#include "tower/part.h"

static const struct {
    const char *type;
    part_builder *build;
} BUILDERS[] = {
    {"scalars", build_scalars},
    {"residues", build_residues},
    {"field", build_field},
    {"pairing", build_pairing},
    {"weierstrass", build_weierstrass},
    {"edwards", build_edwards},
    {"target", build_target},
    {NULL, NULL},
};

part_builder *find_builder(const char *type) {
    for (size_t i = 0; BUILDERS[i].type; i++)
        if (!strcmp(BUILDERS[i].type, type))
            return BUILDERS[i].build;
    return NULL;
}

void build_common_parts(setup *s) {
    define_bytes(s);
    define_bigints(s);
    define_number_theory(s);
}
