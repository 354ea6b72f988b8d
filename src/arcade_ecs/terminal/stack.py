"""The stack of scenes. The top one gets the input."""

from arcade_ecs.engine import watchdog
from arcade_ecs.terminal.scene import Routes, Scene

_NO_SCENE = Scene()


class SceneStack:
    routes: Routes

    def __init__(self) -> None:
        self.stack: list[Scene] = []

    def _changed(self, scene: Scene) -> None:
        """That scene has come or gone."""

    @property
    def scene(self) -> Scene:
        return self.stack[-1] if self.stack else _NO_SCENE

    @property
    def visible(self) -> list[Scene]:
        """The top scene, after those that it stands over as a dialog."""
        first = max((n for n, scene in enumerate(self.stack) if not scene.is_dialog), default=0)
        return self.stack[first:]

    def push(self, scene: Scene) -> None:
        self.scene.cover()
        self._open(scene)

    def pop(self) -> None:
        """Back to the scene before, or to the menu if there is none."""
        (scene := self.stack.pop()).close()
        self._changed(scene)
        self.scene.uncover() if self.stack else self.go_home()

    def replace(self, scene: Scene) -> None:
        self.stack.pop().close()
        self._open(scene)

    def show(self, scene: Scene) -> None:
        """In place of the whole stack."""
        self._clear()
        self._open(scene)

    def go_home(self) -> None:
        self.show(self.routes.home())

    def _open(self, scene: Scene) -> None:
        self.stack.append(scene)
        self._changed(scene)
        scene.open()

    def _clear(self) -> None:
        """A scene that fails as it closes must not keep the others from saving their games."""
        if self.stack:
            try:
                watchdog.call(self.stack.pop().close)
            finally:
                self._clear()
