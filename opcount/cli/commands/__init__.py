"""One module for each command, imported only when it is used: `pdb show` is `pdb_show`.

A module's docstring is its `--help` text. It defines `EXAMPLE`, `configure(parser)` and
`run(arguments)`, which returns the exit status.
"""

COMMANDS = {
    "check": "type-check and lint schemes",
    "count": "print the operation counts of schemes, as formulas",
    "estimate": "price schemes on performance databases",
    "size": "count the elements and bytes of keys, signatures and proofs",
    "sweep": "price schemes over a range of one size, with crossovers and a plot",
    "batch": "derive and price batch verifiers",
    "report": "run a study, and write its tables and plots",
    "run": "execute a scheme's test_* functions on a real curve",
    "validate": "compare real and estimated times on this host",
    "measure": "make a database by timing this host",
    "schemes": "list the bundled schemes",
    "pdb list": "list the bundled and saved databases",
    "pdb show": "print a database's prices and provenance",
    "pdb diff": "compare two databases",
    "pdb export": "write a database as GP",
    "pdb import": "make a database from a library's benchmark output",
    "curve list": "list the catalogue of curves",
    "curve show": "print a curve's parameters",
    "curve generate": "construct a new curve",
}
