"""Records the teacher's own voice, a speech at a time."""
