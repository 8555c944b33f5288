"""`make test` runs these tests short. `make durability` sets DURABILITY=full."""

import os

FULL = os.environ.get("DURABILITY") == "full"

LEARNERS = 8 if FULL else 2
ITEMS = 250 if FULL else 30
RACES = 1000 if FULL else 20
KILLS = 50 if FULL else 1
RESTARTS = 10 if FULL else 1
