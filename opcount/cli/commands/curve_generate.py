"""Construct a curve, verify it, and write a file that measure, run and validate accept.

constructions:
  BN, BLS12, KSS16, ...  a family's member: --seed, or search with --bits, --r-bits, --two-adicity
  bw6                    the outer curve of the BLS12 curve with this --seed; optionally --lifts
  cocks-pinch            a curve for a prime -r, with -k and -D
  brezing-weng           a family for -k and -D, then its member, as for any family
  composite              a supersingular curve for an order -N

A number is decimal, hexadecimal, or a sum such as 2^63+2^58-1.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from opcount.cli import options
from opcount.cli.output import emit
from opcount.curves import generating
from opcount.curves.catalogue import distinct_name, families
from opcount.curves.generating import Budget
from opcount.curves.spec import CurveSpec, Family, Security
from opcount.curves.writing import curve_text
from opcount.errors import OpcountError, suggest
from opcount.files.reading import read_source
from opcount.measuring.progress import progress_bar
from opcount.reporting.curves import curve_table

EXAMPLE = """
opcount curve generate bls12 --bits 381 --two-adicity 32 -o mine.yaml
opcount curve generate bw6 --seed 0x8508c00000000001 -o outer.yaml
opcount curve generate cocks-pinch -r 2^255-19 -k 6 -D 3
opcount curve generate brezing-weng -k 8 -D 3 --r-bits 256
opcount curve generate composite -N 1000003,1000033
"""

_CONSTRUCTIONS = ("bw6", "cocks-pinch", "brezing-weng", "composite")
_SEARCH = ("--bits", "--r-bits", "--two-adicity")
_PARAMETERS = ("--seed", *_SEARCH, "--lifts", "-r", "-k", "-D", "-N")
_TERM = re.compile(r"([+-])(?:2\^(\d{1,4})|(0x[0-9a-f]{1,1000}|\d{1,1000}))(?=[+-]|$)", re.ASCII)


def _number(text: str) -> int:
    plain = re.sub(r"[\s_]", "", text).lower().replace("−", "-").replace("**", "^")
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    if _TERM.sub("", signed):
        raise ArgumentTypeError(f"'{text[:60]}' is not a number such as 1234, 0x4d2 or 2^10+2^8-46")
    return sum(
        int(f"{sign}1") * (1 << int(power) if power else int(digits, 16 if "x" in digits else 10))
        for sign, power, digits in _TERM.findall(signed)
    )


def _numbers(text: str) -> list[int]:
    return [_number(part) for part in re.split(r",|(?<!\*)\*(?!\*)", text)]


def _positive(text: str) -> float:
    if not 0 < (value := float(text)) < 10**9:
        raise ArgumentTypeError(f"'{text}' is not a positive number")
    return int(value) if value.is_integer() else value


def configure(parser: ArgumentParser) -> None:
    # By default argparse takes -0xd201 and -2^63 for options, and seeds are often negative.
    parser._negative_number_matcher = re.compile(r"-\d")
    add = parser.add_argument
    add("construction", metavar="CONSTRUCTION", help="a family's name, or one of the methods above")
    add("--seed", type=_number, metavar="U", help="the seed")
    add("--bits", type=int, metavar="N", help="search for the sparsest seed whose p has N bits")
    add("--r-bits", type=int, metavar="N", help="the same for r")
    add("--two-adicity", type=int, metavar="S", help="search only where 2^S divides r - 1")
    add("--lifts", type=_numbers, metavar="HT,HY", help="the lifts of bw6 (default: the smallest that work)")
    add("-r", type=_number, metavar="R", help="the prime order")
    add("-k", type=int, metavar="K", help="the embedding degree")
    add("-D", type=int, metavar="D", help="complex multiplication by the square root of -D (default: 3)")
    add("-N", type=_numbers, metavar="N", help="the composite order, or its factors joined by commas")
    add(
        "--limit",
        type=_positive,
        default=Budget().seconds,
        metavar="SECONDS",
        help="when a search gives up (default: %(default)g)",
    )
    add("--name", help="the curve's name (default: the file's, or else from the family and the size)")
    add("--security", type=_positive, metavar="BITS", help="the security level to record (default: none)")
    add("-o", "--output", dest="curve_path", type=Path, metavar="FILE", help="the file (default: NAME.yaml)")
    options.add_format(parser)


def run(arguments: Namespace) -> int:
    with progress_bar("searching") as progress:
        curve = _construct(arguments, Budget(arguments.limit, progress))
    if arguments.security:
        curve = replace(curve, security=(Security(arguments.security, "given by the user"),))
    name = arguments.name or (arguments.curve_path.stem if arguments.curve_path else distinct_name(curve))
    curve = replace(curve, name=name)
    path = arguments.curve_path or _unused_path(curve)
    generating.save_curve(curve, path)
    return emit(curve_table(curve, path=str(path)), arguments)


def _unused_path(curve: CurveSpec) -> Path:
    path = Path(f"{distinct_name(curve)}.yaml")
    if path.exists() and read_source(path).text != curve_text(curve):
        raise OpcountError(f"{path} exists, and holds something else", remedy="name the file with -o")
    return path


def _construct(arguments: Namespace, budget: Budget) -> CurveSpec:
    discriminant = 3 if arguments.D is None else arguments.D
    match arguments.construction.lower():
        case "bw6" if arguments.seed is not None:
            _expect(arguments, ("--seed",), ("--lifts",))
            if arguments.lifts and len(arguments.lifts) != 2:
                raise options.UsageError("--lifts takes two numbers, as in 13,9")
            return generating.bw6(arguments.seed, arguments.lifts and tuple(arguments.lifts), budget=budget)
        case "cocks-pinch":
            _expect(arguments, ("-r", "-k"), ("-D",))
            return generating.cocks_pinch(arguments.r, arguments.k, discriminant, budget=budget)
        case "composite":
            _expect(arguments, ("-N",), ())
            return generating.composite_order(arguments.N, budget=budget)
        case "brezing-weng":
            _expect(arguments, ("-k",), ("-D", "--seed", *_SEARCH))
            return _member(generating.brezing_weng_family(arguments.k, discriminant), arguments, budget)
        case name if name.upper() in families():
            _expect(arguments, (), ("--seed", *_SEARCH))
            return _member(families()[name.upper()], arguments, budget)
    known = [*_CONSTRUCTIONS, *families()]
    remedy = suggest(arguments.construction, known, f"choose from {', '.join(known)}")
    raise options.UsageError(f"there is no construction '{arguments.construction}': {remedy}")


def _member(family: Family, arguments: Namespace, budget: Budget) -> CurveSpec:
    if arguments.seed is not None:
        if searching := [flag for flag in _SEARCH if _is_given(arguments, flag)]:
            raise options.UsageError(f"{searching[0]} searches for a seed, so it does not go with --seed")
        return generating.family_member(family, arguments.seed)
    if arguments.bits is None and arguments.r_bits is None:
        raise options.UsageError("give --seed, or search with --bits or --r-bits")
    return generating.search_family(
        family,
        p_bits=arguments.bits,
        r_bits=arguments.r_bits,
        two_adicity=arguments.two_adicity or 1,
        budget=budget,
    )


def _expect(arguments: Namespace, required: Collection[str], optional: Collection[str]) -> None:
    for flag in _PARAMETERS:
        if flag in required and not _is_given(arguments, flag):
            raise options.UsageError(f"{arguments.construction} needs {flag}")
        if flag not in (*required, *optional) and _is_given(arguments, flag):
            raise options.UsageError(f"{arguments.construction} does not take {flag}")


def _is_given(arguments: Namespace, flag: str) -> bool:
    return getattr(arguments, flag.lstrip("-").replace("-", "_")) is not None
