"""Curves as data: the catalogue, new curves, and the constants that the kernel needs."""
