"""The forms of titles: from the file's `forms`, or else from the patterns in the language's catalogue."""

import re
from collections.abc import Iterable

from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.wording_reader import Forms, forms_of


def declined(checked: CheckedGame, language: str, titles: Iterable[str]) -> dict[str, Forms]:
    own, found = forms_of(checked.rules).get(language, {}), dict[str, Forms]()
    patterns = [(re.compile(pattern), forms) for pattern, forms in phrases(language)["declensions"].items()]
    for title in dict.fromkeys(titles):
        matches = ((match, forms) for pattern, forms in patterns if (match := pattern.fullmatch(title)))
        for match, forms in list(matches)[:1]:
            found[title] = {form: match.expand(text) for form, text in forms.items()}
    return found | {title: found.get(title, {}) | forms for title, forms in own.items()}
