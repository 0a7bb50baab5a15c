"""Where the compiled parts of the package are."""

import os
import sys


def installed(name: str) -> str:
    """After `pip install -e`, they are in another folder than the Python files."""
    paths = [os.path.join(folder, name) for folder in sys.modules["qubic"].__path__]
    return next(filter(os.path.isfile, paths), paths[0])
