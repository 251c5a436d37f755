"""From the text of rules files to a checked game."""
