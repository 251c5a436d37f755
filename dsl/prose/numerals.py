"""Whether a text spells a number out, in digits or in English or Czech words."""

import re

#: Patterns of whole words. The Czech ones take in the cases, and the name of a die's face, such as "šestka".
_WORDS = {
    1: r"one|once|jed(en|n[aoué]|nou|ním|nom|noho|né)|jednič\w+",
    2: r"two|twice|dv(a|ě|ou|ěma|akrát)|dvoj[kc](a|u|ou|e|y)",
    3: r"three|thrice|tř(i|í|ech|em|emi|ikrát)|troj[kc](a|u|ou|e|y)",
    4: r"four|čtyř\w*",
    5: r"five|pět(i|krát|[kc]\w+)?",
    6: r"six(es)?|šest(i|krát|[kc]\w+)?",
    7: r"seven|sedm(i|krát|ič\w+)?",
    8: r"eight|osm(i|krát|ič\w+)?",
    9: r"nine|dev(ět|íti|ít[kc]\w+)",
    10: r"ten(?= [a-z]+s\b)|des(et|eti|íti|ít[kc]\w+)",  # "ten" is a Czech pronoun too
    11: r"eleven|jedenácti?",
    12: r"twelve|dvanácti?",
    13: r"thirteen|třinácti?",
    14: r"fourteen|čtrnácti?",
    15: r"fifteen|patnácti?",
    16: r"sixteen|šestnácti?",
    17: r"seventeen|sedmnácti?",
    18: r"eighteen|osmnácti?",
    19: r"nineteen|devatenácti?",
    20: r"twenty|dvaceti?",
    30: r"thirty|třiceti?",
    40: r"forty|čtyřiceti?",
    50: r"fifty|padesáti?",
    100: r"hundred|st[oa]",
}


def spells(text: str, number: int) -> bool:
    forms = "|".join(filter(None, [str(number), _WORDS.get(number)]))
    return bool(re.search(rf"(?i)\b({forms})\b", text))
