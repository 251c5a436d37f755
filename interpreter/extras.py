"""Says what to install when an optional library is missing."""

from importlib.util import find_spec


class MissingExtra(ImportError):
    """An optional library is not installed."""


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise MissingExtra(
            f'{purpose} needs the extra `{extra}`. In a clone of Patamat, run: pip install ".[{extra}]"', name=module
        )
