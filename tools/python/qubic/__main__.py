"""The `qubic` command: the program that is installed in this package."""

import os
import signal
import sys

from . import _installed

PROGRAM = _installed("qubic.exe" if os.name == "nt" else "qubic")


def main() -> None:
    command = [PROGRAM, *sys.argv[1:]]
    if sys.platform == "win32":
        import subprocess

        # There is no exec. The program gets Ctrl-C too, and decides when to end.
        for interrupt in signal.SIGINT, signal.SIGBREAK:
            signal.signal(interrupt, lambda *_: None)
        status = subprocess.call(command, close_fds=False)
        sys.exit(status if status < 2**31 else status - 2**32)
    else:
        # Python ignores these, and the program would inherit that.
        for ignored in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored, signal.SIG_DFL)
        os.execv(PROGRAM, command)


if __name__ == "__main__":
    main()
