"""Names and types: from sentences to a typed tree."""
