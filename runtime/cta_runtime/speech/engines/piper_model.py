"""Makes a Piper model give the length of each phoneme as well as the sound.

Piper does that with the onnx package, which takes longer to import than the voice does to load. A model is a
Protocol Buffers message, and a message appended to another is merged with it, so a few bytes at the end are enough.
"""

from collections.abc import Iterator

_GRAPH = 7  # the numbers of fields in onnx.proto: of a ModelProto,
_NODE, _GRAPH_OUTPUT = 1, 12  # a GraphProto,
_NODE_OUTPUT, _OPERATION = 2, 4  # a NodeProto,
_NAME = 1  # and a ValueInfoProto
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def with_durations(model: bytes) -> bytes:
    """The durations are what the model's one Ceil gives."""
    graph = [field for part in _sized(memoryview(model), _GRAPH) for field in _fields(part)]
    if sum(number == _GRAPH_OUTPUT for number, _ in graph) > 1:
        return model
    ceil = _field(_OPERATION, b"Ceil")
    nodes = [node for number, node in graph if number == _NODE and ceil in bytes(node)]
    names = [bytes(name) for node in nodes for name in _sized(node, _NODE_OUTPUT)]
    if len(names) != 1:
        raise ValueError("the model gives no durations")
    return model + _field(_GRAPH, _field(_GRAPH_OUTPUT, _field(_NAME, names[0])))


def _sized(message: memoryview, wanted: int) -> list[memoryview]:
    return [content for number, content in _fields(message) if number == wanted]


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """Those that hold a text or a message."""
    at = 0
    while at < len(message):
        key, at = _read_varint(message, at)
        number, kind = divmod(key, 8)
        if kind == _VARINT:
            _, at = _read_varint(message, at)
        elif kind == _SIZED:
            size, start = _read_varint(message, at)
            at = start + size
            yield number, message[start:at]
        elif kind in _FIXED_SIZES:
            at += _FIXED_SIZES[kind]
        else:
            raise ValueError("the model is damaged")


def _read_varint(message: memoryview, start: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(message[start : start + 10]):
        value |= (byte & 127) << 7 * index
        if byte < 128:
            return value, start + index + 1
    raise ValueError("the model is damaged")


def _field(number: int, content: bytes) -> bytes:
    return _varint(8 * number + _SIZED) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
