"""Every limit of time, work and memory on a pupil's code. Work is in loop turns, memory in bytes.

Read each as `limits.X` when it is used, so that a test can shorten it, in marking's child too.
"""

# A check
SECONDS_PER_CALL = 2.0
SECONDS_PER_CHECK = 15.0
SECONDS_PER_EXAMPLE = 0.5  # a classic mistake's, which is run to be compared with the pupil's
SECONDS_PER_ENDLESS_EXAMPLE = 0.1  # the pupil has already waited for the guard, then the search
MEMORY_PER_CALL = 400_000_000  # also for a cell in a browser
ITEMS_YIELDED = 1_000_000

# The search for the faulty line
SECONDS_PER_SEARCH = 2.0
WORK_PER_SEARCH = 1_800_000
WORK_PER_CANDIDATE = 200_000  # in one call
ITEMS_PER_VALUE, BITS_PER_VALUE, MEMORY_PER_VALUE = 100_000, 20_000, 2_000_000

# `pas_a_pas`: past these, the call goes on without being recorded
STEPS_RECORDED = 300
SECONDS_RECORDED = 1.0  # large grids are slow to copy

# A plain cell in a browser
SECONDS_PER_CELL = 30

# Animations and labs
SECONDS_PER_ANIMATED_CALL = 3.0
CALLS_PER_ANIMATION = 2_000_000
SECONDS_PER_LAB_FILM = 10.0  # the film replaces a lab where there are no widgets

# Marking
SECONDS_TO_START = 120.0
SECONDS_PER_COPY = 300.0
SECONDS_AT_FIRST = 2.0  # of processor time: a slower statement is seldom more than an experiment
SECONDS_PER_STATEMENT = 10.0
# More than the guard allows, so that the guard stops all that it can, and names the line.
SECONDS_PER_EXERCISE = SECONDS_PER_CHECK + SECONDS_PER_CALL + 3
SECONDS_ORPHANED = 5.0  # more still: a child that has lost its parent then ends by itself
MEMORY_PER_COPY = 1_500_000_000
BYTES_PER_ANSWER, BYTES_PER_FILE = 50_000_000, 100_000_000
