"""The tunes that every game gets, as notes and milliseconds."""

from arcade_ecs.engine.events import Outcome

START = "C5:70 E5:70 G5:140"
ENDINGS = {
    Outcome.WON: "C5:90 E5:90 G5:90 C6:160 G5:90 C6:320",
    Outcome.LOST: "G3:160 E3:160 C3:160 A2:420",
    Outcome.DRAW: "E4:120 -:40 E4:200",
}
