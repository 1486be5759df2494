"""The PSDL front end. `program.py` drives it. The text is only ever parsed, never executed."""
