"""What RMSS adds to the use of items: attuning to one that holds a spell."""

from rmwidgets._core import requests
from rmwidgets._systems.rolemaster.subject import RolemasterSubject


class RmssSubject(RolemasterSubject):
    def attune(self, skill: str) -> bool:
        return bool(self.play.also(requests.maneuver(self.name, skill)))
