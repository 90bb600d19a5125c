"""The systems that hand out a download of the class's work, and take grades back."""

from grader.lms.blackboard import Blackboard
from grader.lms.brightspace import Brightspace
from grader.lms.canvas import Canvas
from grader.lms.moodle import Moodle
from grader.lms.system import System

# Canvas's file names are the least distinctive, so it is tried last.
SYSTEMS: dict[str, System] = {each.id: each for each in (Moodle(), Blackboard(), Brightspace(), Canvas())}
