"""The rules of one setting of a game, as passages in the order in which a newcomer needs them."""

from collections.abc import Iterator

from patamat.cli.presentation.narration.format import Vocabulary
from patamat.cli.presentation.narration.prose import Prose
from patamat.cli.presentation.narration.vocabulary import house_rule_title
from patamat.cli.presentation.narration.wording import Words
from patamat.cli.presentation.phrases.catalogue import phrases, say
from patamat.cli.presentation.plain_text import one_line, plain
from patamat.cli.presentation.rules.format import Passage, passage
from patamat.cli.presentation.rules.notices import Notices
from patamat.cli.presentation.rules.order import SECTION_ORDER, chapter_of, is_played
from patamat.cli.presentation.rules.quoting import written
from patamat.cli.presentation.scene import Scene
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import Kind
from patamat.dsl.prose.amendments import Amendments
from patamat.dsl.prose.clauses import CALLED, Clause
from patamat.dsl.read.nodes import Block, prose

#: Sections that say what happens. Of the others, a file with no prose shows those that its sentences need.
_DEEDS = ("setup", "turn", "moves", "menus", "rules", "next-player", "score", "ranking")
_MOST_PLACES = 6


def passages_of(checked: CheckedGame, scene: Scene, vocabulary: Vocabulary) -> list[Passage]:
    chapters = list(phrases(vocabulary["language"])["chapters"])
    return sorted(_Writer(checked, scene, vocabulary).passages(), key=lambda each: chapters.index(each["chapter"]))


class _Writer:
    def __init__(self, checked: CheckedGame, scene: Scene, vocabulary: Vocabulary) -> None:
        self.checked, self.world, self.scene, self.language = checked, checked.world, scene, vocabulary["language"]
        self.texts = Prose(checked, Words(vocabulary))
        self.name = self.texts.words.name
        self.amendments = Amendments(checked, self.texts.values)
        self.notices, self.clauses = Notices(self.amendments, self.texts), self.amendments.clauses
        played = (each for each in self.clauses.values() if each.path and is_played(each, checked, self.texts.values))
        self.played = sorted(played, key=lambda clause: SECTION_ORDER[clause.path[0]])

    def say(self, key: str, **gaps: object) -> str:
        return say(self.language, "rulebook", key, **gaps)

    def passages(self) -> Iterator[Passage]:
        game = self.told(self.clauses[()], "aim")
        yield from [game | {"rulings": []}] if game["text"] else []
        yield from self.opening()
        silent = [clause for clause in self.played if self.is_silent(clause)]
        quoted = self.quoted(silent)
        for clause in self.played:
            is_setting = clause.path[:-1] == ("options",)
            if clause.remarks or clause in quoted or is_setting or self.ranking_words(clause):
                yield self.told(clause, chapter_of(clause, self.clauses, self.checked), clause in quoted)
        if game["rulings"]:
            yield game | {"chapter": "special", "section": "ruling", "text": ""}
        untold = [each for each in silent if each not in quoted and not self.is_a_house_rules(each)]
        if untold := [each for each in untold if each.path[0] in ("moves", "menus", "rules", "cards")]:
            names = ", ".join(self.title(each) or each.path[-1].replace("-", " ") for each in untold)
            yield passage("special", "untold", "", None, self.say("untold", names=names))
        for rule in self.checked.rules.house_rules:
            own = passage(
                "house", "house", rule.name, house_rule_title(rule, self.language), self.texts.text(rule.root)
            )
            own["rulings"] = list(filter(None, [self.texts.text(rule.root, "ruling")]))
            own["notices"] = list(self.notices.under(rule))
            yield own
        for index, entry in enumerate(self.scene["legend"]):
            yield passage("legend", "legend", str(index), entry["label"], self.texts.filled(entry["text"] or ""))

    def opening(self) -> Iterator[Passage]:
        """What the declarations say: how many play, where the pieces begin, and the order of the seats."""
        counts, things = self.world.player_counts, self.world.things
        is_range = len(counts) == counts[-1] - counts[0] + 1 > 1
        players = f"{counts[0]}–{counts[-1]}" if is_range else ", ".join(map(str, counts))
        shown = self.say("shown-for", count=len(self.world.seats)) if len(counts) > 1 else ""
        yield passage("equipment", "players", "", self.say("players"), players + shown)
        places: dict[str, dict[str, None]] = {}
        for piece, place in self.world.begins.items():
            if things[piece].kind is Kind.PIECE and things[place].name != "supply":
                label = self.scene["pieces"][things[piece].name]["label"]
                name, cell = things[place].name, self.scene["cells"].get(things[place].name)
                face = cell or self.scene["zones"][things.label(place)]
                where = self.name(name) if cell and face["label"] == name else face["label"]
                places.setdefault(label, {})[where] = None
        for label, names in places.items():
            listed = ", ".join(names) if len(names) <= _MOST_PLACES else self.say("as-on-the-board")
            yield passage("setup", "begins", "", self.say("begins", piece=label), listed)
        if len(self.world.seats) > 1:
            seats = ", ".join(seat["label"] for seat in self.scene["seats"].values())
            yield passage("setup", "order", "", self.say("order"), seats)

    def is_silent(self, clause: Clause) -> bool:
        above = self.clauses.get(clause.path[:-1])
        is_summed_up = above and above.path and above.has_text and clause.path[0] not in (*CALLED, "cards")
        is_deed = clause.path[0] in _DEEDS or (clause.path[0] == "cards" and "do" in clause.words)
        return is_deed and not (clause.is_group or clause.remarks or is_summed_up or self.ranking_words(clause))

    def is_a_house_rules(self, clause: Clause) -> bool:
        return self.checked.rules.house_rule_of(clause.key.span) is not None

    def quoted(self, silent: list[Clause]) -> list[Clause]:
        """The sentences of a file that has no prose, and the definitions that they need."""
        deeds = (each for each in self.clauses.values() if each.path and each.path[0] in _DEEDS)
        game = self.checked.rules.main.game.lineage()
        is_worded = any(self.amendments.author(remark.key) in game for each in deeds for remark in each.remarks)

        def has_prose(clause: Clause) -> bool:
            rule = self.checked.rules.house_rule_of(clause.key.span)
            return bool(rule.root.get("text")) if rule else is_worded

        found = [clause for clause in silent if not has_prose(clause)]
        helpers = {each.path[-1]: each for each in self.played if each.path[0] in CALLED and each.path[1:]}
        for clause in found:  # it grows meanwhile
            called = (helpers.pop(word) for word in sorted(clause.words & helpers.keys()))
            found += [each for each in called if not each.remarks]
        return found

    def ranking_words(self, clause: Clause) -> str:
        is_plain = clause.path == ("ranking",) and not clause.has_text
        return str(phrases(self.language)["rankings"].get(written(clause.node), "")) if is_plain else ""

    def title(self, clause: Clause) -> str | None:
        section, name = (clause.path[0], clause.path[-1]) if clause.path else ("", "")
        own = one_line(prose(clause.node, "title", self.language) or "") if clause.path else None
        if clause.path[:-1] == ("options",):
            value, label = self.world.options[name].value, own or name.replace("_", " ").replace("-", " ")
            return label if value is True else f"{label} ({self.name(str(value))})"
        shown = {"pieces": self.scene["pieces"], "cards": self.scene["cards"]}.get(section, {})
        labels = [item["label"] for item in shown.values() if item["family"] == name and clause.path[1:]]
        if clause.path == ("score",):
            return self.scene["score_label"] or self.say("score")
        return own or (labels[0] if len(labels) == 1 else None)

    def told(self, clause: Clause, chapter: str, is_quoted: bool = False) -> Passage:
        section, name = (clause.path[0], clause.path[-1]) if clause.path else ("game", "")
        said = [(it.key.text, self.texts.text(Block(it.key.span, [it]), it.key.text)) for it in clause.remarks]
        text = "\n\n".join(words for key, words in said if key == "text") or self.ranking_words(clause)
        title = self.title(clause) or (plain(clause.key.text) if is_quoted else None)
        found, above = self.amendments.of(clause), self.clauses.get(clause.path[:-1])
        told = passage(chapter, section, name, title, text)
        told["rulings"] = [words for key, words in said if key == "ruling" and words]
        told["code"] = plain(written(clause.node)) if is_quoted else ""
        told["notices"] = self.notices.beside(clause, found, is_quoted)
        told["stale"] = any(each.is_stale for each in found)
        told["nested"] = bool(len(clause.path) == 3 and above and above.remarks)
        return told
