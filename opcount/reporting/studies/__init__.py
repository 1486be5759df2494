"""Studies: YAML files that name tables, plots and findings, and the reports made from them."""
