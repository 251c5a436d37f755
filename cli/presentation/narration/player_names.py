"""Calls the players by their own names. cli/web/script/screen/names.js does the same in the page."""

from collections.abc import Mapping

from patamat.cli.presentation.narration.format import Vocabulary


def with_names(vocabulary: Vocabulary, names: Mapping[str, str]) -> Vocabulary:
    return {**vocabulary, "names": {**vocabulary["names"], **names}}
