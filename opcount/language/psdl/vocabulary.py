"""The names that mean something in PSDL without being defined."""

from opcount.language import tree
from opcount.language.tree import Kind

CONSTRUCTORS = {
    "Group1": Kind.GROUP1,
    "Group2": Kind.GROUP2,
    "Target": Kind.TARGET,
    "Group": Kind.GROUP,
    "Residue": Kind.RESIDUE,
    "BigInt": Kind.BIGINT,
    "bool": Kind.BOOL,
    **dict.fromkeys(("Integer", "ZZ", "int", "long", "RealNumber", "float"), Kind.INTEGER),
    **dict.fromkeys(("bytes", "str"), Kind.BYTES),
    **dict.fromkeys(("list", "tuple"), Kind.LIST),
    "Group0": Kind.GROUP1,
}
PREPARSED_LITERAL = "_sage_const_"
RANGES = ("range", "xrange", "srange", "ellipsis_range", "ellipsis_iter")
ITERATORS = (*RANGES, "zip", "enumerate", "reversed")
LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse", "sort")

CALLABLE = {
    *tree.BUILTINS,
    *CONSTRUCTORS,
    *ITERATORS,
    *("Array", "Param", "inline", "product", "prod", "sum", "all", "any", "pow", "log"),
}

# Files define these in terms of Sage so that Sage can run them. They keep PSDL's meaning.
NEVER_REDEFINED = {*CONSTRUCTORS, "e", "inline", "Array", "Param"}

# What Sage and Python offer without an import, as far as schemes use it. Any other unknown name is an error.
SAGE = frozenset(
    """
    CC CRT CRT_list Combinations CyclotomicField DiGraph EllipticCurve EllipticCurve_from_j FiniteField
    FractionField GF Graph IntegerModRing IntegerRing Integers Matrix MatrixSpace Mod NumberField
    Permutations PolynomialRing QQ QuadraticField RR Rational RealField Sequence Set Subsets VectorSpace ZZ
    Zmod abs bin binomial block_matrix bsgs bytearray cartesian_product choice chr cputime crt
    current_randstate cyclotomic_polynomial denominator diagonal_matrix dict discrete_log divisors divmod
    euler_phi factor factorial filter flatten format gcd getrandbits gp hex hilbert_class_polynomial
    identity_matrix inverse_mod is_even is_odd is_prime is_prime_power is_pseudoprime is_square isinstance
    jacobi_symbol kronecker kronecker_symbol lcm legendre_symbol lift load magma map matrix mod moebius
    multiple next_prime next_probable_prime numerator oct open ord order_from_multiple parent pari polygen
    power_mod previous_prime prime_divisors prime_factors prime_range primes primes_first_n primitive_root
    randint random_matrix random_prime random_vector randrange randstate reduce repr round sage_eval sample
    save set set_random_seed show shuffle sorted timeit transpose two_squares type valuation var vector
    walltime xgcd zero_matrix zero_vector
    """.split()  # noqa: SIM905
)
