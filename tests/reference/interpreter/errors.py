"""How play can fail."""


class PlayError(Exception):
    """A rule cannot be carried out."""


class Endless(PlayError):
    """The scripts ran on for so long, with no move, that the reference gave up."""
