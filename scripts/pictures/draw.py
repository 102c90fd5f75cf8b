"""usage: draw.py ROBOT_GLB FOLDER. ./dev pictures runs it."""
import sys
from pathlib import Path

import diagrams
from poses import draw_poses

folder = Path(sys.argv[2])
for diagram in diagrams.ALL:
    diagram().save(folder / f"{diagram.__name__}.svg")
draw_poses(Path(sys.argv[1]), folder / "robot.png")
