"""What an operator can do.

commands  each command and its answer
channel   the socket that carries them to a running server
backup    packs the server's folder into one file
"""
