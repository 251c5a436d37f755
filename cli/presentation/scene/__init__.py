"""What a game looks like before anything moves, for the terminal, the page and print alike."""

from patamat.cli.presentation.scene.build import cell_positions, scene_of
from patamat.cli.presentation.scene.faces import chained
from patamat.cli.presentation.scene.format import Scene
from patamat.cli.presentation.scene.picture import UNIT, svg

__all__ = ["UNIT", "Scene", "cell_positions", "chained", "scene_of", "svg"]
