"""The least full-screen application there is."""

import scene
from prompt_toolkit import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

Application(Layout(Window(FormattedTextControl(scene.CANNON))), full_screen=True).run()
