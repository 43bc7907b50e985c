"""``python -m socialrec``."""

from socialrec.cli import main

if __name__ == "__main__":
    main()
