"""What the author of a game or a bot works with. An installed game starts without any of it.

python_file   runs a file that the user names, and words its errors
game_file     the game in such a file
bot_file      the bot in one
validation    finds an author's slips by looking at the game's classes
rehearsal     finds more, by calling its medals, statistics, daily games and the like
simulation    lets an autopilot or a bot play many games
process_pool  the processes in which it does so
watch         what `run --watch` adds: reloading, errors and the inspector
"""
