"""Comparisons of schemes and databases: tables, sweeps, plots and studies."""
