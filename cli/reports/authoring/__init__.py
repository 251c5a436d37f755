"""What `new` writes, and what `show` and `why` print."""
