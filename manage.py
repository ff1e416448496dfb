#!/usr/bin/env python
"""The `sumlab` command, for a checkout."""

from project.cli import main

if __name__ == "__main__":
    main()
