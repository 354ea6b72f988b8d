"""The view. It reads the world, and never changes it.

view       the layout, the keys, and whether a page or one of the table's drills shows
narration  the page for the moment that the player is at
example    draws a page's cards and print on the felt
"""
