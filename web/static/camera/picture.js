// Keeps an <img> showing what the camera sees. The phone must have joined the table.

const QUICK_MS = 50;
const SLOW_MS = 300;
const QUICK_FRAMES = 8;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Asks quickly while the picture changes, slowly while it does not. Returns a way to stop. */
export function showPicture(image, quickest = QUICK_MS) {
  let stopped = false;
  let size = 0;
  let unchanged = 0;

  async function fetchOne() {
    const response = await fetch("/api/camera/picture", { signal: AbortSignal.timeout?.(5000) });
    const jpeg = await response.blob();
    if (response.status !== 200 || jpeg.size === size) return false;
    const old = image.src;
    size = jpeg.size;
    image.src = URL.createObjectURL(jpeg);
    await image.decode().finally(() => URL.revokeObjectURL(old));
    return true;
  }

  (async () => {
    while (!stopped) {
      const changed = !document.hidden && (await fetchOne().catch(() => false));
      unchanged = changed ? 0 : unchanged + 1;
      await pause(unchanged < QUICK_FRAMES ? quickest : SLOW_MS);
    }
  })();
  return () => {
    stopped = true;
  };
}
