"""What runs an application on this machine. The server has a host of its own.

local     this terminal: its input, its output, its signals and its locale
windows   makes a Windows console look like an xterm
sound     tunes through the system's player
programs  finds the system's programs, and copies through its clipboard program
headless  no terminal, and virtual time
"""
