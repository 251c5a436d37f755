"""Czech and English: the phrases, what a game calls its things, and the telling of what happened."""
