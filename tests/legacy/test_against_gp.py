"""Every bundled scheme, on every bundled database, through real gp."""

from functools import cache

import pytest
from pytest import approx
from support.databases import gp, gp_float, needs_gp

from opcount import load_scheme
from opcount.databases import load_database
from opcount.databases.gp.export import export_gp
from opcount.files.locations import bundled
from opcount.language.library import bundled_schemes
from opcount.legacy.filter import filter_formulas, formula_lines
from opcount.legacy.gp_text import counts_as_gp

DATABASES = sorted(path.stem for path in bundled("pdb").glob("*.yaml"))
PUBLISHED = ("bd17-", "kiyo17-", "rv15-")


@cache
def texts(name):
    scheme = load_scheme(name)
    defaults = {size: value for size, value in scheme.sizes.items() if value is not None}
    lines = formula_lines(scheme.program, filter_formulas(scheme.program, {}), {}, False)
    prints = "".join(f"print(1.0 * eval(call_{function}));\n" for function in scheme.functions)
    return scheme, counts_as_gp(scheme, [], defaults) + prints, "\n".join([*lines, prints])


@needs_gp
@pytest.mark.parametrize("name", DATABASES)
def test_exported_gp_gives_our_own_estimate(name):
    database, script, expected = load_database(name), [], []
    for scheme, counted, filtered in map(texts, bundled_schemes()):
        if (
            scheme.count_at(scheme.functions[0], {}, database.constants).symmetric_pairing
            and not database.symmetric
        ):
            continue
        # The filter prices a fixed base as a variable one, as only the published databases also do.
        for text in (counted, filtered) if name.startswith(PUBLISHED) else (counted,):
            script.append(text)
            expected += [(f"{scheme.name}.{f}", scheme.estimate(f, database).cost) for f in scheme.functions]
    printed = gp(export_gp(database) + "".join(script)).splitlines()
    assert len(expected) > 50
    for (label, cost), line in zip(expected, printed, strict=True):
        assert gp_float(line) == approx(cost, rel=1e-9), label
