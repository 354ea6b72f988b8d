"""The stack of scenes. The top one gets the input."""

from arcade_ecs.engine.guard import guarded
from arcade_ecs.terminal.routes import Routes
from arcade_ecs.terminal.scene import Overlay, Scene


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
        closed = self.close_top()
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
        self.close_all()
        self._open(scene)

    def go_home(self) -> None:
        self.show(self.routes.home())

    def attach(self, overlay: Overlay) -> None:
        """Put an overlay right over its owner, and so under any dialog that is open."""
        self.stack.insert(self.stack.index(overlay.owner) + 1, overlay)
        self._find_top()
        overlay.open()

    def detach(self, overlay: Overlay) -> None:
        """Take an overlay away, and leave its owner."""
        self._close(overlay)

    def close_top(self) -> Scene:
        """Close the top scene, and tell none under it. An overlay takes its owner along."""
        scene = self.scene
        if isinstance(scene, Overlay):
            self._close(scene)
            scene = scene.owner
        self._close(scene)
        return scene

    def _close(self, scene: Scene) -> None:
        self.stack.remove(scene)
        self._find_top()
        try:
            scene.close()
        finally:
            scene.jobs.cancel_all()

    def _scene_changed(self, scene: Scene) -> None:
        """The given scene has come or gone."""

    def _open(self, scene: Scene) -> None:
        self._blank.jobs.cancel_all()
        self.stack.append(scene)
        self._find_top()
        self._scene_changed(scene)
        scene.open()

    def close_all(self) -> None:
        """A scene that fails as it closes must not keep the others from saving their games."""
        if self.stack:
            try:
                guarded(self.close_top)
            finally:
                self.close_all()

    def _find_top(self) -> None:
        self.scene = self.stack[-1] if self.stack else self._blank
        self.visible = []
        for scene in reversed(self.stack):
            self.visible.insert(0, scene)
            if not scene.is_dialog:
                break
