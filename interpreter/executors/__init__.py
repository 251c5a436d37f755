"""The two executors. They know only the IR."""
