"""Every limit of work, time and memory on a pupil's code. Memory is in bytes.

Work is what decides a verdict, since it is the same on every machine. Its unit is one turn of an
empty loop: see `guard/rewrite.py`. Behind it stand limits of processor time, for what has no loop.

Read each as `limits.X` when it is used, so that a test can shorten it, in marking's child too.
"""

# A check
WORK_PER_CALL = 15_000_000
# In the course's own exercises, a call gets this much, plus so many times its reference's work.
WORK_AT_LEAST, TIMES_THE_REFERENCE = 1_000_000, 300
SECONDS_PER_CALL = 10.0
SECONDS_PER_CHECK = 15.0
MEMORY_PER_CALL = 400_000_000  # also for a cell in a browser
ITEMS_YIELDED = 1_000_000

# The search for the faulty line
WORK_PER_SEARCH = 900_000
SECONDS_PER_SEARCH = 10.0
ITEMS_PER_VALUE, BITS_PER_VALUE, MEMORY_PER_VALUE = 100_000, 20_000, 2_000_000

# `pas_a_pas`: past these, the call goes on without being recorded
STEPS_RECORDED = 300
SECONDS_RECORDED = 1.0  # large grids are slow to copy
# Probes make a call ten times slower, so it is stopped sooner: a pupil's own, and an endless one.
WORK_STEPPED, WORK_REPLAYED = 2_000_000, 50_000

# A plain cell in a browser, by the clock
SECONDS_PER_CELL = 30

# Animations and labs, by the clock too: a room is waiting
SECONDS_PER_ANIMATED_CALL = 3.0
CALLS_PER_ANIMATION = 2_000_000
SECONDS_PER_LAB_FILM = 10.0  # the film replaces a lab where there are no widgets

# Marking, in the time that the child spends computing or blocked
SECONDS_TO_START = 120.0
SECONDS_PER_COPY = 300.0
SECONDS_AT_FIRST = 2.0  # a slower statement is seldom more than an experiment
SECONDS_PER_STATEMENT = 10.0
# More than the guard allows, so that the guard stops all that it can, and names the line.
SECONDS_PER_EXERCISE = SECONDS_PER_CHECK + SECONDS_PER_CALL + 3
SECONDS_ORPHANED = 300.0  # by the clock: a child that has lost its parent then ends by itself
MEMORY_PER_COPY = 1_500_000_000
BYTES_PER_ANSWER, BYTES_PER_FILE = 50_000_000, 100_000_000
