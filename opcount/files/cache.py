"""A cache on disk for what is slow to derive. A missing, read-only or damaged one only costs time."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from opcount.errors import OpcountError
from opcount.files.locations import cache_folder
from opcount.files.writing import write_atomically

T = TypeVar("T")


def cached(subject: str, key: str, derive: Callable[[], T], slot: str = "") -> T:
    """The JSON value that `derive` returns. `key` must hold everything that the value depends on.

    Values that share a `slot` replace each other.
    """
    path = cache_folder() / subject / f"{_digest((slot or key).encode()).decode()}.json"
    with suppress(OSError):
        checksum, _, payload = path.read_bytes().partition(b"\n")
        if checksum == _digest(key.encode() + payload):
            return cast(T, json.loads(payload))
    payload = json.dumps(derive()).encode()
    with suppress(OpcountError):
        write_atomically(path, _digest(key.encode() + payload) + b"\n" + payload)
    return cast(T, json.loads(payload))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()
