"""The CSDL front end. `program.py` drives it: words, then syntax, then lowering to the tree."""
