"""What Learn Mines and Learn Blackjack share: an ordered path of lessons with ticks.

A lesson has an example of a few pages, and then tasks. So many right answers in a row pass it.

syllabus  the lessons in their order, and the option that names one
rules     a player's progress, and the system that leads from page to task to lesson
screen    the list of lessons, the words under the picture, and the keys of every course
"""
