"""Daily review: enrolments, today's queue, serving a question and marking its answer."""
