"""The `cooccur` command, which `python -m cooccur` runs too."""

import sys

from . import _core


def main() -> None:
    sys.exit(_core.run_command(["cooccur", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
