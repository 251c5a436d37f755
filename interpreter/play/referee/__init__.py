"""The referee of a game in progress, and the devices that talk to it. docs/messages.md describes what they say."""

from patamat.interpreter.play.referee.device import Device
from patamat.interpreter.play.referee.referee import Referee

__all__ = ["Device", "Referee"]
