"""A pytest plugin that tests the build of the kernel at $OPCOUNT_TEST_KERNEL, not the installed one."""

import importlib.util
import os
import sys

import opcount

_spec = importlib.util.spec_from_file_location("opcount._kernel", os.environ["OPCOUNT_TEST_KERNEL"])
opcount._kernel = sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(opcount._kernel)
