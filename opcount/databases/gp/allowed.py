"""The built-in functions of GP that a file may use: those that only compute, or print.

A name that PARI knows and this list lacks is refused, so a function added by a later PARI is refused too.
"""

ALLOWED = frozenset(
    """
    if for forstep forprime forprimestep forcomposite fordiv foreach forvec forpart forperm forsubset while
    until break next return local my global self error warning kill addhelp eval default

    print print1 printf printp printsep printsep1 printtex Str Strchr Strprintf Strtex strchr strjoin
    strprintf strsplit strtex strtime

    Col Colrev List Map Mat Mod O Pol Polrev Ser Set Vec Vecrev Vecsmall I Pi Euler Catalan oo type length
    sizebyte sizedigit component variable variables arity version getabstime gettime getwalltime

    abs ceil centerlift cmp conj denominator digits divrem exponent floor frac fromdigits imag lex lift
    liftall max min norm norml2 normlp numerator precision bitprecision localprec localbitprec random
    setrand getrand real round shift shiftmul sign simplify sumdigits truncate valuation bestappr contfrac
    binary bitand bitneg bitnegimply bitor bittest bitxor hammingweight

    exp expm1 log log1p logint sqr sqrt sqrtint sqrtn sqrtnint cos sin tan cotan acos asin atan cosh sinh
    tanh acosh asinh atanh arg agm gamma gammah lngamma psi zeta eta theta erfc eint1 incgam lambertw dilog
    polylog

    bezout bigomega binomial chinese core divisors eulerphi factor factorback factorial factorint fibonacci
    gcd gcdext isprime ispower isprimepower ispseudoprime issquare issquarefree kronecker lcm moebius
    nextprime numbpart numdiv omega partitions precprime prime primepi primes randomprime sigma stirling
    bernfrac harmonic znlog znorder znprimroot

    sum prod sumdiv suminf sumalt sumpos prodinf prodeuler intnum solve derivnum

    apply select fold concat vector vectorv vectorsmall matrix powers vecextract vecmax vecmin vecprod
    vecsearch vecsort vecsum listcreate listinsert listkill listpop listput listsort mapapply mapdelete
    mapget mapisdefined mapput setbinop setdelta setintersect setisset setminus setsearch setunion matconcat
    matdet matdiagonal matid matrank matreduce matsize matsolve mattranspose trace qflll

    content deriv intformal polcoef polcoeff polcyclo poldegree poldisc polinterpolate polisirreducible
    pollead polrecip polresultant polroots polrootsreal serreverse subst substpol substvec sumformal taylor
    """.split()  # noqa: SIM905
)
