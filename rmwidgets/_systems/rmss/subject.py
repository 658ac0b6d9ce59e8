"""What RMSS adds for items and exploring: attuning, and a full character's unranked skills."""

from rmwidgets._core import requests
from rmwidgets._systems.rmss import maneuvers
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster.subject import RolemasterSubject


class RmssSubject(RolemasterSubject):
    def attune(self, skill: str) -> bool:
        return bool(self.play.also(requests.maneuver(self.name, skill)))

    def _trained(self, skill: str) -> int | None:
        return maneuvers.known_skill(Fighter(self.play.state, self.name), skill)
