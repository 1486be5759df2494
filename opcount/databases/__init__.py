"""Performance databases: what each operation costs, and where the figure came from."""
