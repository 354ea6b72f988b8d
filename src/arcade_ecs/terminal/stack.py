"""The stack of scenes. The top one gets the input."""

from arcade_ecs.engine.guard import guarded
from arcade_ecs.terminal.routes import Routes
from arcade_ecs.terminal.scene import Scene


class SceneStack:
    """Opens and closes scenes as they come and go, and ends the jobs of each scene that goes."""

    routes: Routes

    def __init__(self, blank: Scene) -> None:
        """`blank` stands in while the stack is empty, and owns the job that opens the first one."""
        self.stack: list[Scene] = []
        self.scene = blank
        """The top scene."""
        self.visible: list[Scene] = []
        """The top scene, after those that it stands over as a dialog."""
        self._blank = blank

    def push(self, scene: Scene) -> None:
        self.scene.cover()
        self._open(scene)

    def pop(self) -> None:
        """Go back to the scene before, or to the menu if there is none."""
        closed = self.scene
        self.close_top()
        self._scene_changed(closed)
        if self.stack:
            self.scene.uncover()
        else:
            self.go_home()

    def replace(self, scene: Scene) -> None:
        self.close_top()
        self._open(scene)

    def show(self, scene: Scene) -> None:
        """Put a scene in the place of the whole stack."""
        self._close_all()
        self._open(scene)

    def go_home(self) -> None:
        self.show(self.routes.home())

    def close_top(self) -> None:
        """Close the top scene, without telling the one under it."""
        scene = self.stack.pop()
        self._find_top()
        try:
            scene.close()
        finally:
            scene.jobs.cancel_all()

    def _scene_changed(self, scene: Scene) -> None:
        """That scene has come or gone."""

    def _open(self, scene: Scene) -> None:
        self._blank.jobs.cancel_all()
        self.stack.append(scene)
        self._find_top()
        self._scene_changed(scene)
        scene.open()

    def _close_all(self) -> None:
        """A scene that fails as it closes must not keep the others from saving their games."""
        if self.stack:
            try:
                guarded(self.close_top)
            finally:
                self._close_all()

    def _find_top(self) -> None:
        self.scene = self.stack[-1] if self.stack else self._blank
        self.visible = []
        for scene in reversed(self.stack):
            self.visible.insert(0, scene)
            if not scene.is_dialog:
                break
