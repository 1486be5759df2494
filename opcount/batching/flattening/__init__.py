"""From a verifier's statements to single-assignment values and a list of the ways in which it exits."""
