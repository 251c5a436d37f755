"""Calls the players by their own names. cli/web/script/screen/names.js does the same in the page."""

from collections.abc import Mapping

from patamat.cli.presentation.narration.vocabulary import Vocabulary
from patamat.cli.presentation.phrases.catalogue import say


def with_names(vocabulary: Vocabulary, names: Mapping[str, str]) -> Vocabulary:
    owners = {seat: say(vocabulary["language"], "events", "name-as-owner", name=name) for seat, name in names.items()}
    return {**vocabulary, "names": {**vocabulary["names"], **names}, "owners": vocabulary["owners"] | owners}
