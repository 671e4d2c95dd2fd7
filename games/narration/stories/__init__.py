"""What each game makes of a whole match: its turning points, and how each seat finished."""

from games.narration.stories.base import Story
from games.narration.stories.outpost import OutpostStory
from games.narration.stories.outpost18 import Outpost18Story
from games.reading.course import Course
from games.reading.values import SeenMatch

STORIES: dict[str, type[Story]] = {"outpost": OutpostStory, "outpost18": Outpost18Story}


def story_of(match: SeenMatch, course: Course) -> Story:
    return STORIES[match.rules.game](match, course)
