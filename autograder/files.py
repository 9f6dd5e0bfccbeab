"""Where the bundled files are, and how to write a file safely."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course and the templates inside the package; a checkout keeps them beside it.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write so that an interruption leaves the old file or the new one, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        partial.write_bytes(
            content.encode(errors="replace") if isinstance(content, str) else content
        )
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
