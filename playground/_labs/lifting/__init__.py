"""The Lifting lab: a flat cut in feature space is a curved boundary in the input space."""

from playground._draw.box import viewpoint
from playground._draw.numbers import subscript
from playground._labs.kit import Button, Change, Choice, Context, Lab, Numbers, Unfit
from playground._labs.kit.learners import ALIASES, titles
from playground._labs.lifting.maps import AIM, MAPS, Map
from playground._labs.lifting.model import Model
from playground._labs.lifting.room import Room
from playground._labs.lifting.story import NAMES, show
from playground._labs.lifting.tilting import drag

_FITTED = ("logistic", "least_squares", "fisher", "perceptron", "svm")
_LEARNERS = {"hand": "By hand"} | titles(_FITTED)


def _weights(lift: Map) -> Numbers:
    fields = ["{a}" + subscript(lift.first + i) for i in range(len(lift.terms))]
    when = {"map": [lift.id], "learner": ["hand"]}
    return Numbers(
        lift.knob, "Weights", lift.by_hand, size=len(fields), fields=fields, when=when, to_end=True
    )


def _oblique(ctx: Context) -> Change:
    return Change(camera=viewpoint(MAPS[ctx.knobs["map"]].eye, AIM))


def _edge_on(ctx: Context) -> Change:
    model = Model(ctx)
    if model.excuse:
        raise model.excuse
    room = Room(model)
    camera = room.box.edge_on(room.plane(model.history[-1]), model.map.eye, AIM)
    if camera is None:
        raise Unfit("The plane is out of view.", "Change the weights, or zoom out.")
    return Change(camera=camera, step=-1)


def _front(ctx: Context) -> Change:
    if MAPS[ctx.knobs["map"]].flat:
        return Change(camera=viewpoint((2.3, 0, 0)))
    return Change(camera=viewpoint((0, -2.3, 0)))


def _above(ctx: Context) -> Change:
    """Just short of overhead, so that x₁ still runs to the right."""
    if MAPS[ctx.knobs["map"]].flat:
        return Change(camera=viewpoint((0.02, 0, 2.3)))
    return Change(camera=viewpoint((0, -0.02, 2.3)))


LAB = Lab(
    id="lifting",
    title="Lifting",
    presets=("sandwich", "skewed-xor", "rings", "blobs", "moons", "empty"),
    knobs=(
        Choice(
            "map",
            "Map",
            "parabola",
            options={lift.id: lift.title for lift in MAPS.values()},
            presets={lift.id: lift.preset for lift in MAPS.values()},
            sets={"learner": "logistic"},
        ),
        Choice("learner", "Plane", "hand", options=_LEARNERS, aliases=ALIASES),
        *map(_weights, MAPS.values()),
        Button("oblique", "Oblique", press=_oblique),
        Button("edge_on", "Edge-on", press=_edge_on),
        Button("front", "Front", press=_front),
        Button("above", "Above", press=_above),
    ),
    names=NAMES,
    show=show,
    drag=drag,
    hint=lambda knobs: MAPS[knobs["map"]].hint,
    two_classes=True,
    wide=True,
    flat=lambda knobs: MAPS[knobs["map"]].flat,
)
