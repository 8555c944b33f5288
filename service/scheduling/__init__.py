"""When each card comes back, and which comes next. Pure: no database, clock or network."""
