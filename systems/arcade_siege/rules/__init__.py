"""The systems, which change components and emit events, and know nothing of the screen.

timers        the steady steps, which stop while the game waits for a choice
aiming        the sights: steered, put down by the mouse, or following a threat
gunnery       the bases and their shots
flight        moves all that flies, and lands what reaches the ground
bursts        bursts grow and shrink, and destroy what they touch
attack        launches the threats, and gives each kind its behaviour
first_attack  the attack of revision 1, for stored games
score         the score, each player's tally and the bonus
offers        the choice of an improvement
waves         the way from one wave to the next, and to the end
"""
