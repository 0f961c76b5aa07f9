"""The memory that the box's largest photo of each kind takes, and how fast a larger one is refused.

Each is decoded in a process of its own. `tests.bench.appliance` measures the whole service.
"""

import multiprocessing
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from PIL import Image
from pillow_heif import register_heif_opener

from vision.photos import BOX_MEGAPIXELS, BOX_PROGRESSIVE_MEGAPIXELS, PhotoError, load_photo

MOST_MB = 70
"""What is left of 250 MB beside the rest of the service."""
FAST_HEIC = {"enc_params": {"preset": "ultrafast"}}
KINDS = {
    "JPEG": ("JPEG", "RGB", {}),
    "progressive JPEG": ("JPEG", "RGB", {"progressive": True, "subsampling": 0}),
    "PNG": ("PNG", "RGBA", {"compress_level": 1}),
    "WebP": ("WEBP", "RGB", {"method": 0}),
    "lossless WebP": ("WEBP", "RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "HEIC": ("HEIF", "RGB", FAST_HEIC),
    "TIFF": ("TIFF", "RGBA", {"compression": "tiff_lzw", "strip_size": 2**30}),
    "BMP": ("BMP", "P", {}),
}


def save_photo(path, kind, megapixels):
    register_heif_opener()
    file_format, mode, options = KINDS[kind]
    height = int((megapixels * 1e6 * 3 / 4) ** 0.5)
    blocks = np.random.default_rng(0).integers(0, 256, (60, 80, 4), np.uint8)
    photo = Image.fromarray(blocks).convert(mode)
    photo.resize((height * 4 // 3, height), Image.Resampling.NEAREST).save(
        path, file_format, **options
    )


def cost(path):
    """The outcome, the megabytes by which the peak rose, and the processor's seconds."""
    before, start = psutil.Process().memory_info().rss, time.process_time()
    try:
        load_photo(path, on_box=True)
        outcome = "decoded"
    except PhotoError as error:
        outcome = str(error)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    peak = int(status["VmHWM"].split()[0]) * 1024
    return outcome, (peak - before) / 1e6, time.process_time() - start


def main():
    worst = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo"
        for kind, (file_format, _, options) in KINDS.items():
            most = BOX_MEGAPIXELS[file_format]
            if options.get("progressive"):
                most = BOX_PROGRESSIVE_MEGAPIXELS
            for megapixels in (most, 48):
                save_photo(path, kind, megapixels)
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    outcome, megabytes, seconds = pool.apply(cost, [path])
                worst = max(worst, megabytes)
                print(f"{kind:17}{megapixels:4} MP {megabytes:4.0f} MB {seconds:5.2f} s  {outcome}")
    sys.exit(worst > MOST_MB and f"A photo took over {MOST_MB} MB.")


if __name__ == "__main__":
    main()
