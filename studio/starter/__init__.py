"""CTA Starter: the teacher's side of a class."""
