"""The voices themselves. Only the worker process imports these modules."""

import os

# Piper and Open JTalk import ONNX Runtime, which would then keep an id for this PC and report its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
