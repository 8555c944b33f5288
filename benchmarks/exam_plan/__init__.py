"""The exam plan against SM-2 and FSRS, on simulated learners."""
