"""What the application shows.

play     a game that is being played, its pause and its end
replay   a recording that is played back or reviewed
routes   the way to those two
opening  opens a game or a replay off the loop, and then shows it
dialogs  help and questions, over any other scene
panels   draws the boxes that stand over a scene
menu     the menu and its pages, which nothing else here imports
"""
