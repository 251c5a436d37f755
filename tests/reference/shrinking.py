"""Makes a game's files as small as they can be while they still show a difference."""

from dataclasses import replace

import yaml


def shrunk(game, still_differs):
    """Leaves out one file, key or list member after another, or puts a script's own statements in its place."""
    trees = {name: yaml.load(text, yaml.CBaseLoader) for name, text in game.files.items()}

    def written(trees):
        return replace(game, files={name: _text(tree) for name, tree in trees.items()})

    tried, has_shrunk = 0, False
    while True:
        smaller = next((each for index, each in enumerate(_smaller(trees)) if index == tried), None)
        if smaller is None and not has_shrunk:
            return written(trees)
        if smaller is None:
            tried, has_shrunk = 0, False
        elif still_differs(written(smaller)):
            trees, has_shrunk = smaller, True
        else:
            tried += 1


def _text(tree):
    return yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, width=10_000, allow_unicode=True)


def _smaller(tree):
    """Large cuts come first, and later keys before the earlier ones that they may rest on."""
    if isinstance(tree, dict):
        for key in reversed(tree):
            yield {other: value for other, value in tree.items() if other != key}
        for key in reversed(tree):
            yield from (tree | {key: value} for value in _smaller(tree[key]))
    elif isinstance(tree, list):
        for index, member in enumerate(tree):
            yield tree[:index] + tree[index + 1 :]
            if isinstance(member, dict) and isinstance(inner := next(iter(member.values()), None), list):
                yield tree[:index] + inner + tree[index + 1 :]
            yield from ([*tree[:index], value, *tree[index + 1 :]] for value in _smaller(member))
