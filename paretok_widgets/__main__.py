"""`python -m paretok_widgets` is the `paretok` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
