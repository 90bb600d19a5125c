"""Where the package keeps its own files, and the user's."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """`templates`, `exercises` or `assignments`: inside the package when installed, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("WHYWRONG_CACHE") or user_cache_path("whywrong", appauthor=False))


def config_folder() -> Path:
    from platformdirs import user_config_path

    return Path(os.environ.get("WHYWRONG_CONFIG") or user_config_path("whywrong", appauthor=False))
