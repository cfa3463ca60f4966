"""`python -m schemalift`."""

from schemalift.cli import main

if __name__ == "__main__":
    main()
