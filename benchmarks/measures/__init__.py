"""One module for each measure of school_pc.py. Each has `run(options)`, and prints its own rows."""
