"""What the commands print: diagnostics, statistics, rulebooks and listings for authors."""
