"""The menu and the pages behind it.

listing  a list to choose from by keyboard or mouse, which every page is
home     the first page
forms    the pages that set options
history  replays and scores
"""
