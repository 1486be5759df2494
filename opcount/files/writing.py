"""Writing files so that an interruption or a full disk loses nothing."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from opcount.errors import OpcountError


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Replace `path` in one step: a reader sees the old content or the new, never a part."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OpcountError(
            f"cannot write {path}: {error.strerror}", remedy="free some space, or choose another path"
        ) from error


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(output: str | Path, inputs: Iterable[str | Path]) -> None:
    for source in inputs:
        with suppress(OSError, ValueError):
            if Path(output).is_file() and Path(output).samefile(source):
                raise OpcountError(
                    f"the output {output} would overwrite the input {source}", remedy="choose another name"
                )
