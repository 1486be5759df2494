"""Small schemes and databases whose costs can be counted by hand."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "reporting" / "samples"
EACH, FLAT = SAMPLES / "each.csdl", SAMPLES / "flat.csdl"
SLOW, FAST = SAMPLES / "slow.yaml", SAMPLES / "fast.yaml"
STUDY = SAMPLES / "study-version-1.yaml"

# Neither database prices hashing to a group.
HASHING = "group1 sign(bytes m, integer x) {\n    return hash_to_group1(m)^x;\n}\n"
