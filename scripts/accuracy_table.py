"""Validate the scheme library on five curves, and print the tables of docs/accuracy.md.

The exit status is 1 if the median error is over 2 % or the worst is over 5 %.
"""

import argparse
import sys
from collections.abc import Sequence
from statistics import median

import opcount
from opcount.measuring.validation import Validation
from opcount.reporting.tables import Percent, Table

CURVES = ("bn254", "bls12-381", "kss16-339", "bw6-761", "bls48-581")
# The bundled schemes that run on any curve with an asymmetric pairing.
SCHEMES = (
    *("ahnop", "kpw", "jr", "ghkp", "bls", "boneh-boyen", "bbs-plus", "ps", "schnorr"),
    *("groth16", "kzg", "bulletproofs", "groth-sahai"),
    *("boneh-franklin", "waters-ibe", "cp-abe", "linear", "elgamal"),
)
MEDIAN_TARGET, WORST_TARGET = 0.02, 0.05


def errors_of(validation: Validation) -> dict[str, float]:
    return {f"{row.scheme} {row.function}": row.error for row in validation.rows if row.error is not None}


def summary(validations: Sequence[Validation]) -> Table:
    groups = [(one.curve, list(errors_of(one).items())) for one in validations]
    groups.append(("all", [error for _, errors in groups for error in errors]))
    rows = []
    for name, errors in groups:
        sizes = [abs(error) for _, error in errors]
        worst, _ = max(errors, key=lambda error: abs(error[1]))
        rows.append((name, len(sizes), Percent(median(sizes)), Percent(max(sizes)), worst))
    return Table(("curve", "functions", "median", "worst", "worst function"), rows)


def details(validations: Sequence[Validation]) -> Table:
    columns = [errors_of(validation) for validation in validations]
    rows: list[list[str | Percent]] = [
        [name, *(Percent(column[name], signed=True) for column in columns)] for name in columns[0]
    ]
    return Table(("function", *(validation.curve for validation in validations)), rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", default=CURVES, metavar="CURVE")
    validations = [opcount.validate(SCHEMES, curve) for curve in parser.parse_args().curves]
    for warning in (warning for validation in validations for warning in validation.warnings):
        print(warning, file=sys.stderr)
    print(summary(validations).render("markdown"), details(validations).render("markdown"), sep="\n")
    sizes = [abs(error) for validation in validations for error in errors_of(validation).values()]
    return int(median(sizes) > MEDIAN_TARGET or max(sizes) > WORST_TARGET)


if __name__ == "__main__":
    sys.exit(main())
