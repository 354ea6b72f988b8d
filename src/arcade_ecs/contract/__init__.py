"""What joins a game to the arcade. No game lives here.

contract      `Game`, and what it may declare
review        how a game judges recorded moves
statistics    how it adds its own figures to the scores
medals        its awards for skill
sharing       its daily game and its challenges
bots          what it shows to a bot, and takes from one
seats         how several people play it on a server
shared_lists  which of its results a server compares
mistakes      finds an author's slips as a game is declared
catalogue     finds installed games
python_file   runs a file that the user names, and words its errors
game_file     the game in such a file
bot_file      the bot in one
flags         makes click options from declared ones
simulation    lets a bot play many games
process_pool  the processes in which it does so
"""
