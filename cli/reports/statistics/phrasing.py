"""A report's phrases and numbers in one language."""

from patamat.cli.presentation.phrases.catalogue import say


class Phrasing:
    def __init__(self, language: str) -> None:
        self.language = language

    def say(self, key: str, /, **gaps: object) -> str:
        return say(self.language, "statistics", key, **gaps)

    def header(self, *keys: str) -> list[str]:
        return [self.say(f"column-{key}") for key in keys]

    def number(self, value: float, digits: int = 0, signed: bool = False) -> str:
        from babel.numbers import format_decimal  # it is slow to load

        pattern = f"#,##0.{'0' * digits}".removesuffix(".")
        return format_decimal(value, f"+{pattern};-{pattern}" if signed else pattern, self.language)

    def counted(self, key: str, count: int) -> str:
        return self.say(key, count=count, number=self.number(count))

    def points(self, share: float, signed: bool = True, least: int = 1) -> str:
        """Never rounds some games to none of them, or most to all."""
        digits = next((n for n in range(least, 8) if abs(round(100 * share, n)) not in (0, 100)), least)
        return self.number(100 * share, digits, signed)

    def percent(self, share: float, signed: bool = False, least: int = 1) -> str:
        return self.say("percent", number=self.points(share, signed, least))

    def whole_percent(self, share: float) -> str:
        return self.say("percent", number=self.number(100 * share))

    def span(self, first: int, last: int) -> str:
        return self.number(first) if first == last else f"{self.number(first)}-{self.number(last)}"

    def listed(self, words: list[str]) -> str:
        return self.say("and", first=", ".join(words[:-1]), last=words[-1]) if len(words) > 1 else words[0]
