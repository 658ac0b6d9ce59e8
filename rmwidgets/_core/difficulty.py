"""How hard a task is, and what that adds to its roll."""

from typing import Literal

Difficulty = Literal[
    "routine", "easy", "light", "medium", "hard", "very hard", "extremely hard", "sheer folly", "absurd"
]

DIFFICULTIES: dict[str, int] = {
    "routine": 30,
    "easy": 20,
    "light": 10,
    "medium": 0,
    "hard": -10,
    "very hard": -20,
    "extremely hard": -30,
    "sheer folly": -50,
    "absurd": -70,
}
