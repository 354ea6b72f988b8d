"""What owns the process and the connection.

local     this terminal: its input, its signals and its locale
headless  no terminal, and virtual time
ssh       many terminals, over the network
asciicast films a recording there
output    writes to this terminal
windows   makes a Windows console look like an xterm
sound     tunes through the system's player
"""
