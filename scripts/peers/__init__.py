"""The libraries that the kernel is compared with, and the kernel itself, behind one interface."""
