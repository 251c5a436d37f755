"""What `new`, `show` and `why` print."""
