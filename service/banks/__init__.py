"""Banks of items: what admins write, import and export, and what learners enrol in."""
