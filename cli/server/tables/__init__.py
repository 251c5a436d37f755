"""Tables: who sits where, what each device is sent, and how a game is kept."""
