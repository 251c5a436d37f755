"""The catalogue of phrases, and the choice of language."""

import ctypes
import json
import os
import re
import sys
from unittest.mock import Mock

import pytest

from patamat.cli.presentation.phrases.catalogue import LANGUAGES, choose_language, phrases, say


def test_every_language_has_the_same_phrases_with_the_same_gaps():
    def gaps(language):
        sections = {
            name: section
            for name, section in phrases(language).items()
            if name not in ("names", "colours", "declensions")
        }
        return {
            (name, key): set(re.findall(r"\{\w+\}", json.dumps(phrase)))
            for name, section in sections.items()
            for key, phrase in section.items()
        }

    assert all(gaps(language) == gaps("en") for language in LANGUAGES)


def test_a_count_chooses_the_plural_form():
    said = {language: [say(language, "events", "cards", count=n) for n in (1, 4, 5, 22)] for language in LANGUAGES}
    assert said == {
        "cs": ["karta", "4 karty", "5 karet", "22 karet"],
        "en": ["a card", "4 cards", "5 cards", "22 cards"],
    }


@pytest.mark.parametrize(("variables", "language"), [({}, "cs"), ({"LANG": "en_GB"}, "en")])
def test_windows_is_asked_for_the_language_unless_a_variable_gives_it(monkeypatch, variables, language):
    czech = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": 0x0405})
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", czech, raising=False)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(os, "environ", variables)
        assert choose_language() == language
