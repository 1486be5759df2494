"""A member of a family, from its seed or from a search."""

from dataclasses import replace

from opcount.curves.catalogue import families
from opcount.curves.generating.budget import DEFAULT_BUDGET, Budget
from opcount.curves.generating.completion import complete, has_tower, require_size, verified
from opcount.curves.generating.seeds import Interval, adic_suffixes, seed_intervals, sparse_seeds
from opcount.curves.pari import pari
from opcount.curves.polynomials import in_pari
from opcount.curves.spec import CurveSpec, Family
from opcount.curves.verification import MAX_FIELD_BITS, MIN_BITS
from opcount.errors import OpcountError, suggest


def family_member(family: str | Family, seed: int) -> CurveSpec:
    """The curve of a family, such as "BLS12", at this seed."""
    family = find_family(family)
    p, r, t = parameters(family, seed)
    curve = complete(family.name, p, r, t, family.embedding_degree)
    if curve.pairing and family.relation:
        relation = tuple(int(coefficient(seed)) for coefficient in family.relation)
        curve = replace(curve, pairing=replace(curve.pairing, relation=relation))
    return verified(replace(curve, seed=seed, polynomials=family.polynomials))


def search_family(
    family: str | Family,
    *,
    p_bits: int | None = None,
    r_bits: int | None = None,
    two_adicity: int = 1,
    budget: Budget = DEFAULT_BUDGET,
) -> CurveSpec:
    """The member with the sparsest seed whose p or r has that length, and where 2^two_adicity | r - 1."""
    family = find_family(family)
    discriminant = _fixed_discriminant(family)
    intervals = _intervals(family, p_bits, r_bits)
    longest = int(family.polynomials.r(max(intervals[0], key=abs))).bit_length()
    if not 0 <= two_adicity < longest:
        raise OpcountError(
            f"r has about {longest} bits, so its 2-adicity cannot be {two_adicity}", remedy="ask for less"
        )
    for seed in budget.spend_on(
        sparse_seeds(intervals, adic_suffixes(family.polynomials.r, two_adicity)), "seeds"
    ):
        if seed % family.modulus in family.residues:
            p, r = int(family.polynomials.p(seed)), int(family.polynomials.r(seed))
            if _is_prime(r) and _is_prime(p) and has_tower(p, family.embedding_degree, discriminant):
                return family_member(family, seed)
    adicity = f" with 2-adicity {two_adicity}" if two_adicity > 1 else ""
    raise OpcountError(
        f"no seed gives a {family.name} curve of this size{adicity}: all were tried",
        remedy="choose a neighbouring size" + (", or a lower 2-adicity" if adicity else ""),
    )


def find_family(family: str | Family) -> Family:
    if isinstance(family, Family):
        return family
    if family.upper() not in families():
        remedy = suggest(family, families(), f"choose from {', '.join(families())}")
        raise OpcountError(f"there is no family named '{family}'", remedy=remedy)
    return families()[family.upper()]


def parameters(family: Family, seed: int) -> tuple[int, int, int]:
    """p, r and t, or the reason why this seed gives no curve."""
    if seed.bit_length() > MAX_FIELD_BITS:
        raise OpcountError(f"the seed has over {MAX_FIELD_BITS} bits", remedy="choose a shorter one")
    if seed % family.modulus not in family.residues:
        raise OpcountError(
            f"the seed is {seed % family.modulus} modulo {family.modulus}, so p or r is not an integer",
            remedy=f"choose a seed that is {' or '.join(map(str, family.residues))} modulo {family.modulus}",
        )
    p, r, t = (int(getattr(family.polynomials, key)(seed)) for key in "prt")
    require_size(p.bit_length(), family.embedding_degree)
    if composite := [key for key, number in (("p", p), ("r", r)) if not _is_prime(number)]:
        raise OpcountError(
            f"the seed {seed:#x} gives no {family.name} curve: its {' and its '.join(composite)} "
            f"{'is' if len(composite) == 1 else 'are'} not prime",
            remedy="check the seed and its sign, or search for one with --bits",
        )
    return p, r, t


def _is_prime(number: int) -> bool:
    return bool(pari().ispseudoprime(number))


def _fixed_discriminant(family: Family) -> int:
    """The D for which 4p - t^2 is D times a square at every seed."""
    p, t = in_pari(family.polynomials.p), in_pari(family.polynomials.t)
    gap = 4 * p - t * t
    if not (gap / gap.pollead()).issquare():
        raise OpcountError(
            f"sparse {family.name} seeds have discriminants too large for complex multiplication",
            remedy="give a seed that solves the family's Pell equation with --seed",
        )
    return int(pari().core(gap.pollead().numerator() * gap.pollead().denominator()))


def _intervals(family: Family, p_bits: int | None, r_bits: int | None) -> list[Interval]:
    sizes = [
        (f, n) for f, n in ((family.polynomials.p, p_bits), (family.polynomials.r, r_bits)) if n is not None
    ]
    if not sizes or not all(MIN_BITS <= bits <= MAX_FIELD_BITS for _, bits in sizes):
        raise OpcountError(
            "a search needs the length of p or of r",
            remedy=f"give --bits or --r-bits, from {MIN_BITS} to {MAX_FIELD_BITS}",
        )
    by_sign = zip(*(seed_intervals(*size) for size in sizes), strict=True)
    common = [
        Interval(max(part.low for part in parts), min(part.high for part in parts)) for parts in by_sign
    ]
    if not (intervals := [interval for interval in common if interval.low <= interval.high]):
        raise OpcountError(
            f"no {family.name} seed gives these lengths", remedy="give one length only, or a neighbouring one"
        )
    require_size(int(family.polynomials.p(intervals[0].low)).bit_length(), family.embedding_degree)
    return intervals
