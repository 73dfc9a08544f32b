"""Takes packs apart and puts them together again."""

import hashlib
import json
import zipfile
from pathlib import Path

FIXTURE = Path(__file__).parent.parent / "fixtures" / "pack-1.ctapack"


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def forged(path, changed=None, **fields):
    """The fixture with other members or fields, and with hashes that fit them."""
    members = members_of(FIXTURE) | (changed or {})
    manifest = json.loads(members.pop("manifest.json")) | fields
    manifest["hashes"] = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    return zipped(path, members | {"manifest.json": json.dumps(manifest)})
