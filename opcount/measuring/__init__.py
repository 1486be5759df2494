"""Timing the kernel on this host: databases of its operations, and whole schemes against their estimates."""
