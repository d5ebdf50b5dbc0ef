"""Runs OpenCL C through the loader alone, so that a source can be its own reference."""

import ctypes as c
import os
import re
from dataclasses import dataclass

import numpy as np

LANES = dict(char="i1", uchar="u1", short="i2", ushort="u2", int="i4", uint="u4", long="i8")
LANES.update(ulong="u8", float="f4", double="f8", half="f2")
SPACES = {0x119B: "global", 0x119C: "local", 0x119D: "constant", 0x119E: "private"}
CHANNELS = {"u1": 0x10DA, "u4": 0x10DC, "i4": 0x10D9, "f4": 0x10DE}
library = c.CDLL("libOpenCL.so.1")


def call(name, *arguments):
    status = getattr(library, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def create(name, *arguments):
    status, function = c.c_int(), getattr(library, name)
    function.restype = c.c_void_p
    made = c.c_void_p(function(*arguments, c.byref(status)))
    assert status.value == 0, f"{name} gave {status.value}"
    return made


def info(name, *arguments):
    size, room = c.c_size_t(), c.create_string_buffer(1 << 16)
    call(name, *arguments, c.c_size_t(len(room)), room, c.byref(size))
    return room.raw[: size.value]


def text(name, *arguments):
    return info(name, *arguments).rstrip(b"\0").decode(errors="replace")


def whole(name, *arguments):
    return int.from_bytes(info(name, *arguments), "little")


def sizes(numbers):
    return (c.c_size_t * len(numbers))(*numbers) if numbers else None


def address(array):
    return c.c_void_p(array.ctypes.data)


@dataclass
class Parameter:
    name: str
    type: str
    space: str

    @property
    def element(self):
        """The type of a lane and the lanes' number. A record counts as 16 floats."""
        lane, lanes = re.match(r"(\D*?)(\d*)\*?$|", self.type).groups()
        if lane not in LANES:
            return "f4", 16
        return LANES[lane], 4 if lanes == "3" else int(lanes or 1)


class Device:
    def __init__(self):
        """The first device whose name holds $DEVICE."""
        platforms, count, self.device = (c.c_void_p * 8)(), c.c_uint(), c.c_void_p()
        call("clGetPlatformIDs", 8, platforms, c.byref(count))
        for platform in map(c.c_void_p, platforms[: count.value]):
            call("clGetDeviceIDs", platform, c.c_uint64(0xFFFFFFFF), 1, c.byref(self.device), None)
            if os.environ.get("DEVICE", "") in text("clGetDeviceInfo", self.device, 0x102B):
                break
        self.name = text("clGetDeviceInfo", self.device, 0x102B)
        assert os.environ.get("DEVICE", "") in self.name, f"found only {self.name}"
        self.context = create("clCreateContext", None, 1, c.byref(self.device), None, None)
        self.queue = create("clCreateCommandQueue", self.context, self.device, c.c_uint64(2))

    def build(self, source, options=""):
        """The source's kernels, by name."""
        code = c.c_char_p(source.encode())
        program = create("clCreateProgramWithSource", self.context, 1, c.byref(code), None)
        options = f"-cl-kernel-arg-info -w {options}".encode()
        status = library.clBuildProgram(program, 1, c.byref(self.device), options, None, None)
        assert status == 0, text("clGetProgramBuildInfo", program, self.device, 0x1183)
        names = filter(None, text("clGetProgramInfo", program, 0x1168).split(";"))
        return {
            name: Kernel(self, create("clCreateKernel", program, name.encode())) for name in names
        }


class Kernel:
    def __init__(self, device, handle):
        self.device, self.handle = device, handle
        self.parameters = [
            Parameter(
                text("clGetKernelArgInfo", handle, index, 0x119A),
                text("clGetKernelArgInfo", handle, index, 0x1198),
                SPACES[whole("clGetKernelArgInfo", handle, index, 0x1196)],
            )
            for index in range(whole("clGetKernelInfo", handle, 0x1191))
        ]

    def memory_for(self, parameter, array):
        context, copied = self.device.context, c.c_uint64(1 | 32)
        if not parameter.type.startswith("image"):
            return create(
                "clCreateBuffer", context, copied, c.c_size_t(array.nbytes), address(array)
            )
        layout = (c.c_uint * 2)(0x10B5, CHANNELS[array.dtype.str[1:]])
        extent = [c.c_size_t(size) for size in (array.shape[1], array.shape[0], 0)]
        return create("clCreateImage2D", context, copied, layout, *extent, address(array))

    def bind(self, arguments, memories=None):
        """Takes an array for each parameter. Returns the memory made for them, by position."""
        memories = dict(memories or {})
        for index, (parameter, array) in enumerate(zip(self.parameters, arguments, strict=True)):
            size, value = array.nbytes, None if parameter.space == "local" else address(array)
            if parameter.space in ("global", "constant"):
                memories[index] = memories.get(index) or self.memory_for(parameter, array)
                size, value = 8, c.byref(memories[index])
            call("clSetKernelArg", self.handle, index, c.c_size_t(size), value)
        return memories

    def launch(self, items, group):
        """The seconds that the device took."""
        event = c.c_void_p()
        ranges = len(items), None, sizes(items), sizes(group)
        call(
            "clEnqueueNDRangeKernel",
            self.device.queue,
            self.handle,
            *ranges,
            0,
            None,
            c.byref(event),
        )
        call("clFinish", self.device.queue)
        start, end = (whole("clGetEventProfilingInfo", event, key) for key in (0x1282, 0x1283))
        call("clReleaseEvent", event)
        return (end - start) / 1e9

    def run(self, arguments, items, group=None):
        """What each buffer and image holds afterwards, by name."""
        memories, results = self.bind(arguments), {}
        self.launch(items, group)
        for index, memory in memories.items():
            result = results[self.parameters[index].name] = np.empty_like(arguments[index])
            name, where = "clEnqueueReadBuffer", [c.c_size_t(0), c.c_size_t(result.nbytes)]
            if self.parameters[index].type.startswith("image"):
                region = sizes([result.shape[1], result.shape[0], 1])
                name, where = "clEnqueueReadImage", [sizes([0] * 3), region, *[c.c_size_t(0)] * 2]
            call(name, self.device.queue, memory, 1, *where, address(result), 0, None, None)
        self.release(memories)
        return results

    def release(self, memories):
        for memory in memories.values():
            call("clReleaseMemObject", memory)


def random_array(rng, lane, shape, most=100):
    """Unsigned numbers take any value; others stay small, so that little overflows."""
    if lane[0] == "f":
        return rng.uniform(-4, 4, shape).astype(lane)
    if lane[0] == "u":
        return rng.integers(0, np.iinfo(lane).max, shape, lane, endpoint=True)
    return rng.integers(-most, most, shape, lane, endpoint=True)
