"""As much of libcamera's Python binding as the real picamera2 uses. sensor.py has the camera."""

import contextlib
import dataclasses
import enum
import os
import queue
import sys
from types import SimpleNamespace

_libcamera = sys.modules[__name__]

StreamRole = enum.Enum("StreamRole", "Raw StillCapture VideoRecording Viewfinder")
ControlType = enum.Enum("ControlType", "Number Rectangle Size")
Orientation = enum.Enum(
    "Orientation",
    [f"Rotate{turn}{mirror}" for turn in (0, 90, 180, 270) for mirror in ("", "Mirror")],
)
PixelFormat = str
SensorConfiguration = SimpleNamespace
FrameMetadata = SimpleNamespace(Status=enum.Enum("Status", "Success Error"))


@dataclasses.dataclass
class Size:
    width: int
    height: int


@dataclasses.dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, like=None, *, hflip=0, vflip=0, transpose=0):
        self.hflip, self.vflip, self.transpose = hflip, vflip, transpose
        vars(self).update(vars(like or self))

    def __str__(self):
        return f"Transform({vars(self)})"


class ColorSpace:
    YcbcrEncoding = enum.Enum("YcbcrEncoding", "Null Rec601")
    Range = enum.Enum("Range", "Full Limited")

    def __init__(self, like):
        self.primaries = self.transferFunction = getattr(like, "primaries", like)
        self.ycbcrEncoding, self.range = self.YcbcrEncoding.Rec601, self.Range.Full

    def __str__(self):
        return f"ColorSpace({self.primaries})"


for _name in ("Raw", "Rec709", "Smpte170m", "Sycc"):
    setattr(ColorSpace, _name, staticmethod(lambda name=_name: ColorSpace(name)))


@dataclasses.dataclass(frozen=True)
class ControlId:
    name: str
    type: ControlType = ControlType.Number


controls = SimpleNamespace(
    AeFlickerModeEnum=enum.IntEnum("AeFlickerModeEnum", "Off Manual Auto", start=0),
    AfModeEnum=enum.IntEnum("AfModeEnum", "Manual Auto Continuous", start=0),
    AfStateEnum=enum.IntEnum("AfStateEnum", "Idle Scanning Focused Failed", start=0),
    AfTriggerEnum=enum.IntEnum("AfTriggerEnum", "Start Cancel", start=0),
    **{
        name: ControlId(name)
        for name in ("AnalogueGain", "AnalogueGainMode", "ExposureTime", "ExposureTimeMode")
    },
)


class CameraConfiguration(list):
    Status = enum.Enum("Status", "Valid Adjusted Invalid")
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            depth = {"RGB888": 3, "BGR888": 3, "XBGR8888": 4}.get(stream.pixel_format, 2)
            stream.stride = (stream.size.width * depth + 63) // 64 * 64
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid


class FrameBuffer:
    def __init__(self, size):
        descriptor = os.memfd_create("frame")
        os.ftruncate(descriptor, size)
        self.planes = [SimpleNamespace(fd=descriptor, offset=0, length=size)]
        self.metadata = SimpleNamespace(
            status=FrameMetadata.Status.Success, planes=[SimpleNamespace(bytes_used=size)]
        )
        self.painted = None


class Request:
    Status = enum.Enum("Status", "Complete Cancelled")

    def __init__(self, cookie):
        self.cookie = cookie
        self.status = self.Status.Complete
        self.buffers, self.controls, self.metadata = {}, {}, {}
        self.add_buffer = self.buffers.__setitem__
        self.set_control = self.controls.__setitem__
        self.reuse = self.controls.clear


class Camera:
    """picamera2 names this class in an annotation."""


class CameraManager:
    cameras = ()
    event_fd = os.eventfd(0, os.EFD_NONBLOCK)
    _ready = queue.SimpleQueue()

    @classmethod
    def singleton(cls):
        return cls

    @classmethod
    def complete(cls, request):
        cls._ready.put(request)
        os.eventfd_write(cls.event_fd, 1)

    @classmethod
    def get_ready_requests(cls):
        with contextlib.suppress(BlockingIOError):
            os.eventfd_read(cls.event_fd)
        return [cls._ready.get() for _ in range(cls._ready.qsize())]
