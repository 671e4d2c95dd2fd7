"""Guided first matches. Advice follows from the board as it stands, so straying from it breaks nothing."""

from coach.lessons import outpost, outpost18

LESSONS = {lesson.rules.game: lesson for lesson in (outpost.LESSON, outpost18.LESSON)}
