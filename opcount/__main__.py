"""`python -m opcount`."""

import sys

from opcount.cli import main

sys.exit(main())
