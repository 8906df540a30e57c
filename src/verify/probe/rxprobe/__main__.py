"""Entry point, for `python DIRECTORY` as well as `python -m rxprobe`."""

import os
import sys

if not __package__:
    # Run as a directory, whose own modules must not shadow installed packages.
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from rxprobe.cli import main

sys.exit(main())
