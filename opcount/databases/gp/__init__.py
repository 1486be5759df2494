"""GP, the language of the 2019 databases: reading it in a sandbox, and writing it."""
