"""The arcade in a browser: one more host, which runs under Pyodide in a Web Worker.

host           runs the application, and talks to the page in messages
routes         what differs from a terminal's menu and games
links          opens what the text after `#` names
buttons        a phone's buttons, from the hints of the top scene
solvers        gives slow work to a second worker
data_file      the player's data as a zip file, to download and to load
games          the games of a site
pyodide_entry  what worker.js calls
static/        the page, and the workers that start Python
build/         makes the site, for `arcade-ecs web`
"""
