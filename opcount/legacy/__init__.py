"""The 2019 tool's ways of working: formulas as GP, the filter, and CMD scripts."""
