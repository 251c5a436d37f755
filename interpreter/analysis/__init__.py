"""What a game's rules can and cannot tell apart, worked out from the typed tree."""
