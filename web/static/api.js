// Calls to the box. A refusal throws an Error with the box's own words and its `status`.

const PATIENCE_MS = 60_000;
const UPLOAD_PATIENCE_MS = 3_600_000;

async function call(method, path, body) {
  const json = body !== undefined && typeof body !== "string" && !(body instanceof Blob);
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), body instanceof Blob ? UPLOAD_PATIENCE_MS : PATIENCE_MS);
  let response, content;
  try {
    response = await fetch(path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: json ? { "Content-Type": "application/json" } : {},
      signal: giveUp.signal,
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    content = await (isJson ? response.json() : response.text());
  } catch {
    throw new Error("The box did not answer. Check the Wi-Fi, then look whether that was taken.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return content;
  if (response.status === 401 && (await askForCode())) return call(method, path, body);
  throw Object.assign(new Error(content.error), { status: response.status });
}

export const get = (path) => call("GET", path);
export const post = (path, body = {}) => call("POST", path, body);
export const put = (path, body) => call("PUT", path, body);
export const remove = (path) => call("DELETE", path);

/** Resolves to whether this phone has joined, asking for the table code if it has not. */
export async function join() {
  return (await get("/api/join")).joined || askForCode();
}

let asking = null;

function askForCode() {
  const dialog = document.querySelector("dialog.join");
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".error");
  asking ??= new Promise((resolve) => {
    let joined = false;
    form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        joined = (await post("/api/join", { code: form.elements.code.value })).joined;
        dialog.close();
      } catch (error) {
        problem.textContent = error.message;
        form.elements.code.select();
      }
    };
    form.elements.watch.onclick = () => dialog.close();
    dialog.onclose = () => {
      asking = null;
      resolve(joined);
    };
    form.reset();
    problem.textContent = "";
    dialog.showModal();
  });
  return asking;
}

// The box's QR code leads to /?code=..., which joins at once. A stale code is asked for later.
const code = new URLSearchParams(location.search).get("code");
if (code) {
  history.replaceState(null, "", location.pathname + location.hash);
  await post("/api/join", { code }).catch(() => {});
}
