"""Builds the static site, for `arcade-ecs web`. None of this goes into the site.

contents    puts the site's files together
downloads   fetches Pyodide, xterm.js and the Python libraries
sources     finds the arcade's own Python, and the files of an author's game
in_pyodide  compiles and tries that Python, in Pyodide under Node
folder      puts the site into its folder, in the place of an earlier one
"""
