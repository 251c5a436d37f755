"""Set-up for editors."""
