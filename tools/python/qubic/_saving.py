"""Writing a file without risking the one that is there."""

import os
import secrets
import shutil
from contextlib import suppress


def save(path: str | os.PathLike[str], content: bytes) -> None:
    """Afterwards the file has all of `content`, or else is as it was.

    As with open(), a link is followed and the permissions count and stay.
    """
    path = os.fspath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:  # A device or a pipe has nothing to lose.
            stream.write(content)
        return
    target = os.path.realpath(os.fsdecode(path))
    draft = os.path.join(os.path.dirname(target), f".qubic-{secrets.token_hex(8)}.tmp")
    try:
        with suppress(FileNotFoundError):
            os.close(os.open(path, os.O_WRONLY))
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
