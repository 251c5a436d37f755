"""What a checked game is made of: entities, the board, types, and the typed tree."""
