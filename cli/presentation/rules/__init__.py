"""The rules as players read them: in the page, in the terminal and in the rulebook."""
