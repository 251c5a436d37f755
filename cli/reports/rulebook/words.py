"""The rulebook's own words, in Czech and in English."""

_WORDS = {
    "players": ("Počet hráčů", "Players"),
    "house": ("Domácí pravidla", "House rules"),
    "board": ("Herní plán", "The board"),
    "equipment": ("Co je ve hře", "What you play with"),
    "options": ("Volby", "Options"),
    "setup": ("Příprava", "Setting up"),
    "turn": ("Průběh tahu", "A turn"),
    "moves": ("Tahy", "Moves"),
    "menus": ("Další rozhodnutí", "Other decisions"),
    "rules": ("Pravidla", "Rules"),
    "result": ("Výsledek", "The result"),
    "terms": ("Podrobnosti", "In detail"),
    "next-player": ("kdo hraje dál", "who plays next"),
    "score": ("skóre", "score"),
    "ranking": ("pořadí", "places"),
    "highest: my score": ("Vyhrává nejvyšší skóre.", "The highest score wins."),
    "lowest: my score": ("Vyhrává nejnižší skóre.", "The lowest score wins."),
    "ruling": ("Výklad", "Ruling"),
    "add": ("Přidáno", "Added"),
    "replace": ("Změněno", "Changed"),
    "reword": ("Změněno", "Changed"),
    "remove": ("Zrušeno", "Removed"),
    "true": ("Platí", "Applies"),
    "false": ("Neplatí", "Does not apply"),
    "shown-for": (" (tato stránka ukazuje hru pro {})", " (this page shows the game for {})"),
    "each": ("pro každého", "each"),
    "on-ruling": (
        "„Výklad“ označuje místa, kde původní pravidla mlčí nebo nejsou jasná, a říká, jak se hraje tady.",
        "A ruling settles what the original rules leave open, and says how it is played here.",
    ),
}


def words_in(language: str) -> dict[str, str]:
    return {key: czech if language == "cs" else english for key, (czech, english) in _WORDS.items()}
