"""The tracker's view: the order of play, the reserves and the latest entries."""

from collections import Counter

from rmwidgets._core import roster
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import scene
from rmwidgets._views import history
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Row, TrackerView


def view(game: Snapshot) -> TrackerView:
    state, phases, now = game.state, game.schedule.phases, scene.scene(game.state)
    slots = {name: [""] * len(phases) for name in game.ranking}
    for n, phase in enumerate(phases):
        for slot in phase.slots:
            for name in slot.names:
                slots[name][n] = "due" if slots[name][n] == "due" else slot.standing
    members = (state[ROSTER, name] for name in roster.everyone_in(state))
    reserves = Counter(member.group for member in members if member.reserve)
    return TrackerView(
        frame=game.frame,
        cast=game.choices,
        scene=now.name,
        round=now.round,
        phases=[phase.label for phase in phases],
        phase=game.due[0][0] if game.due else "",
        now=list(game.due[0][1].names) if game.due else [],
        then=[name for _, slot in game.due[1:3] for name in slot.names],
        rows=[_row(game, name, slots[name]) for name in game.ranking],
        reserves=list(reserves.items()),
        events=[history.entry(game, *each) for each in game.recent_entries],
        undo=game.undo,
        redo=game.redo,
        saving="read-only" if game.read_only else "saved" if game.saved else "in memory",
        secret_next=game.secret_next,
        calm=game.calm,
        elsewhere=len(game.names) - len(game.listed),
    )


def _row(game: Snapshot, name: str, slots: list[str]) -> Row:
    member, status = game.state[ROSTER, name], game.statuses[name]
    return Row(
        name=name,
        side=game.side_of(name),
        side_name=member.side,
        order=status.order,
        health=status.health,
        full_health=status.full_health,
        plan=status.plan,
        slots=slots,
        badges=status.badges,
        attention=status.attention,
        acting=name in game.acting,
        down=not status.conscious,
        hidden=member.hidden,
    )
