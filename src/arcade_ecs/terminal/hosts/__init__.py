"""What owns the process and the connection.

local         this terminal: its input, its signals and its locale
output        writes to this terminal
windows       makes a Windows console look like an xterm
sound         tunes through the system's player
clipboard     copies through the system's program
programs      finds those two programs
headless      no terminal, and virtual time
asciicast     films a recording there
ssh           many terminals, over the network
admin_socket  takes an operator's commands to a running server
"""
