"""Turns a frame into pixels. The only package that calls OpenGL."""

import os

# PyOpenGL would import all of `OpenGL.GL` to ask for the driver's debugging messages. Errors are raised without them.
os.environ.setdefault("PYOPENGL_ERROR_DEBUG_OUTPUT", "0")
