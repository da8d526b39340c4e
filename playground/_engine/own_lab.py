"""Taking a scene into the lab of a user's own learner, and out again."""

from playground._labs import FIRST_LAB, OWN_LAB, lab_named
from playground._labs.own import knobs_for
from playground._learner.given import Given
from playground._scene import Scene
from playground._sources.addresses import opening


def own_opening(given: Given) -> Scene:
    return opening(OWN_LAB, knobs_for(given))


def in_own_lab(scene: Scene, given: Given) -> Scene:
    """The same points. A step that was chosen is kept, and otherwise the run is at its end."""
    if scene.lab == OWN_LAB:
        return scene
    step = scene.step
    if step == lab_named(scene.lab).opening_step:
        step = -1
    return scene.replace(lab=OWN_LAB, knobs=knobs_for(given), step=step, working=0)


def without_own_lab(scene: Scene) -> Scene:
    if scene.lab == OWN_LAB:
        return scene.replace(lab=FIRST_LAB)
    return scene
