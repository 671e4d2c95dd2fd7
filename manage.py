#!/usr/bin/env python3
"""The `outpost` command, for a checkout."""

from outpost_site.cli import main

if __name__ == "__main__":
    main()
