"""To be deleted: import these from `guard`."""

from arcade_ecs.engine.guard import Guard as exit_as_error
from arcade_ecs.engine.guard import as_error, standard_input_withheld

__all__ = ["as_error", "exit_as_error", "standard_input_withheld"]
