"""What the files that are stacked with one file have done before it."""

from dataclasses import dataclass

from patamat.dsl.merge.rules import Change, Rules, entry_name, holds, parts_of, paths_named
from patamat.dsl.merge.stacking import are_one_line, written
from patamat.dsl.read.nodes import Block, Entry, Scalar


@dataclass
class Others:
    rules: Rules
    changes: list[Change]

    def taken(self, name: Scalar) -> tuple[str, ...] | None:
        """What the name means, if a stacked file has removed or replaced that or something that held it."""
        gone = {change.path for change in self.changes if change.old}
        for change in self.changes:
            if isinstance(change.old, Block):
                gone.update(part.path for part in parts_of(change.old, change.path))
        if not gone:
            return None
        paths = {*gone, *(part.path for part in self.rules.parts() if not self.added(part.path))}
        meant = paths_named(name.text, paths) or paths_named(entry_name(Entry(name, name)), paths)  # or a heading
        return meant[0] if len(meant) == 1 and meant[0] in gone else None

    def added(self, path: tuple[str, ...]) -> bool:
        return any(change.kind == "add" and holds(change.path, path) for change in self.changes)

    def said(self, entry: Entry, path: tuple[str, ...]) -> bool:
        """Whether a stacked file adds just the same, and none has changed that since."""
        near = [change for change in self.changes if holds(path, change.path)]
        last = near[-1] if near and near[-1][:2] == ("add", path) else None
        return last is not None and are_one_line(written(last), entry)

    def removal(self, path: tuple[str, ...]) -> Change | None:
        """Of this part or of one that holds it, if no stacked file has added that anew."""
        added = [change.path for change in self.changes if change.kind == "add"]
        removals = (change for change in self.changes if change.kind == "remove" and holds(change.path, path))
        return next((change for change in removals if not any(holds(change.path, new) for new in added)), None)

    def changed(self, path: tuple[str, ...]) -> Change | None:
        """The replacement or removal, by a file stacked with this one, of this part or of one that holds it."""
        changes = (change for change in self.changes if change.kind != "add")
        return next((change for change in changes if holds(change.path, path)), None)
