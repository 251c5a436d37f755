"""The built-in verbs. Adding one to a module here adds it to the checker, the docs and the editor."""

from patamat.dsl.checker.verbs import items, turns, variables
from patamat.dsl.checker.verbs.acts import VERBS

__all__ = ["VERBS", "items", "turns", "variables"]
