"""Where bundled data, saved databases and caches live."""

import os
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["csdl_grammar", "pdb", "schemes"]) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / "data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def saved_databases() -> Path:
    """The folder of host databases. It may not exist yet."""
    from platformdirs import user_data_path

    return Path(os.environ.get("OPCOUNT_DATA_DIR") or user_data_path("opcount")) / "pdb"


def cache_folder() -> Path:
    """The folder of whatever can be derived again. It may be missing or read-only."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("OPCOUNT_CACHE_DIR") or user_cache_path("opcount"))
