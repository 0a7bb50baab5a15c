"""4x4x4 tic-tac-toe: its rules, an exact solver and an engine."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING


def _installed(name: str) -> str:
    """After `pip install -e`, the compiled parts are in another folder than this."""
    paths = [os.path.join(folder, name) for folder in sys.modules[__name__].__path__]
    return next(filter(os.path.isfile, paths), paths[0])


if TYPE_CHECKING:
    from ._public import *  # noqa: F403

    __version__: str
else:
    # The modules load at the first use of a name, so that the `qubic` command,
    # which uses none, does not wait for NumPy.
    def __getattr__(name):
        is_offered = not name.startswith("_") or name in ("__all__", "__version__")
        if is_offered and "__all__" not in globals():
            names = vars(import_module("._public", __name__))
            public = {each: names[each] for each in sorted(names) if each[0] != "_"}
            version = import_module("._core", __name__).VERSION
            globals().update(public, __all__=list(public), __version__=version)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
