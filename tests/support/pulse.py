"""A PulseAudio server of a test's own, whose null sink stands for the speakers and its monitor for a microphone."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def running(command, environment, **options):
    with subprocess.Popen(command, env=environment, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def pulse_environment(folder):
    """ALSA knows one device, which is that server."""
    (folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n", encoding="utf-8")
    return os.environ | {
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "PULSE_SERVER": f"unix:{folder}/s",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/none",
        "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/none",
        "PYTHONPATH": os.pathsep.join(filter(None, (str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")))),
        **dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder)),
    }


@contextmanager
def pulse_server(environment, folder):
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no", "--disable-shm"]
    command += ["-L", "module-null-sink sink_name=test rate=48000 format=float32le norewinds=1"]
    command += ["-L", f"module-native-protocol-unix socket={folder}/s auth-anonymous=1"]
    with running(command, environment, stderr=subprocess.DEVNULL) as process:
        while not (folder / "s").exists():
            assert process.poll() is None, "PulseAudio did not start"
            time.sleep(0.02)
        yield process
