import gc
import signal

gc.set_threshold(100_000)  # as the command does: checking a game makes many small objects, and hardly any garbage
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
