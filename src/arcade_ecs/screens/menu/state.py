"""What the menu remembers while its pages come and go."""

from arcade_ecs.screens.menu.menu_choices import MenuChoices
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.session import Session


class MenuState:
    """Each application has one state, which lasts until the player quits."""

    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self.choices = MenuChoices(arcade)
        self.item = ""
        """The id of the item that the cursor is on when the first page opens."""
        self.left_game = ""
        """The id of the game that the player has just left."""
        self.unsaved: dict[str, list[str]] = {}
        """The captions of what was changed in a form and not saved, by the form's title."""

    def note_left(self, session: Session) -> None:
        """The menu will lead back to this game, and offer the level that it was played on."""
        header = session.header
        self.item = session.request.name
        self.left_game = header.id
        has_own_options = not (header.autopilot or self._arcade.policy.is_fixed(header))
        if session.game.remembers and has_own_options:
            self.choices.note_played(session.request)

    def mention_unsaved(self) -> None:
        """Tell a player who quits of the changes that are lost by it."""
        forms = [f"{title} ({', '.join(rows)})" for title, rows in self.unsaved.items() if rows]
        if forms:
            self._arcade.notices.tell(
                f"Changes not saved: {'; '.join(forms)}. "
                'To keep a change, choose "Save as defaults" on its page.'
            )
