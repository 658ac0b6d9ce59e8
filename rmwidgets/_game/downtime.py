"""The commands of the days between fights."""

from rmwidgets._game.commands import Commands


class Downtime(Commands):
    pass
