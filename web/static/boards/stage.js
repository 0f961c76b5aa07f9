// An SVG that can be pinched, dragged and zoomed, and that follows the play on a small screen.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { say } from "../words.js";

const MOST_ZOOM = 5;
const GLIDE_MS = 260;
const DRAG_PX = 8;
const FINGER_PX = 24;
/** A drawing can be moved this far past its left edge, out from under the zoom button. */
const BUTTON_PX = 56;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * `width` and `height` are the drawing's own units. `roomy` is the pixels to a unit at which its
 * places are easy to tap: from there up it has the class "near", and below it the stage moves in
 * on `play.focus`, given `at(place) -> [x, y]`. `zooms` names boxes, [x, y, w, h], for buttons.
 * `overlay({x, y, w, h, scale})` draws over the part that is in view.
 * A tap that would answer on a place too small for a finger only zooms in on it.
 */
export function Stage({ width, height, label, play, at, roomy = 0.85, zooms = {}, overlay, children }) {
  const svg = useRef();
  const [frame, setFrame] = useState([width, height]);
  const whole = { x: width / 2, y: height / 2, zoom: 1 };
  const [eye, setEye] = useState(whole);
  const fit = Math.min(frame[0] / width, frame[1] / height);
  const scale = fit * eye.zoom;
  const mostZoom = Math.max(MOST_ZOOM, (2 * roomy) / fit);

  function kept({ x, y, zoom }) {
    zoom = clamp(zoom, 1, mostZoom);
    const [w, h] = [width, height].map((full, i) => Math.min(full, frame[i] / fit / zoom) / 2);
    const past = zoom > 1.01 ? Math.min(BUTTON_PX / fit / zoom, width / 2 - w) : 0;
    return { x: clamp(x, w - past, width - w), y: clamp(y, h, height - h), zoom };
  }

  const gliding = useRef();
  function look(target) {
    cancelAnimationFrame(gliding.current);
    setEye(kept(target));
  }

  function glide(target) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return look(target);
    const [to, began] = [kept(target), performance.now()];
    const step = () => {
      const left = (1 - Math.min(1, (performance.now() - began) / GLIDE_MS)) ** 3;
      const mix = (key) => to[key] + (eye[key] - to[key]) * left;
      look({ x: mix("x"), y: mix("y"), zoom: mix("zoom") });
      if (left) gliding.current = requestAnimationFrame(step);
    };
    step();
  }

  const onto = ([x, y, w, h]) => ({
    x: x + w / 2,
    y: y + h / 2,
    zoom: Math.min(frame[0] / w, frame[1] / h) / fit,
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: box }]) => {
      // In the next frame, as the new size may bring the zoom buttons, which change it again.
      if (box.width && box.height) requestAnimationFrame(() => setFrame([box.width, box.height]));
    });
    observer.observe(svg.current);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(gliding.current);
    };
  }, []);

  // A view that a person chose stays until the play names places or the phase ends; one that followed goes back.
  const followed = useRef(false);
  useLayoutEffect(() => {
    followed.current = true;
  }, [play?.moment]);
  const isTV = Boolean(play?.isTV);
  const points = at && fit < roomy && !isTV ? play.focus.map((place) => at(place)).filter(Boolean) : [];
  useEffect(() => {
    if (points.length) {
      const target = onto(around(points, 36 / roomy));
      glide({ ...target, zoom: Math.min(target.zoom, (roomy * 1.3) / fit) });
    } else if (followed.current) glide(whole);
    else look(eye);
    followed.current = points.length > 0;
  }, [String(points), String(frame), play?.moment]);

  const gestures = useGestures(svg, ({ dx, dy, spread, from }) => {
    cancelAnimationFrame(gliding.current);
    followed.current = false;
    setEye((old) => {
      const zoom = clamp(old.zoom * spread, 1, mostZoom);
      const pull = 1 / old.zoom - 1 / zoom;
      const [x, y] = [old.x + (from[0] * pull - dx / zoom) / fit, old.y + (from[1] * pull - dy / zoom) / fit];
      return kept({ x, y, zoom });
    });
  });

  const choose = (target) => () => {
    followed.current = false;
    glide(target);
  };
  function zoomFirst(event) {
    const tapped = event.target.closest("[data-place], [data-land]");
    const name = tapped?.dataset.place ?? tapped?.dataset.land;
    if (!event.detail || !tapped || !play.commits(name) || eye.zoom >= mostZoom) return;
    const box = (tapped.querySelector(".halo") ?? tapped).getBoundingClientRect();
    const size = Math.max(box.width, box.height);
    if (size >= FINGER_PX && scale >= roomy * 0.75) return;
    event.stopPropagation();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.current.getScreenCTM().inverse());
    choose({ x, y, zoom: Math.max((roomy * 1.3) / fit, (eye.zoom * FINGER_PX * 1.3) / size) })();
  }
  const [w, h] = frame.map((pixels) => pixels / scale);
  const boost = clamp(Math.sqrt(roomy / scale), 1, 1.45); // Small marks shrink less than the land.
  const zoomed = eye.zoom > 1.01;
  return html`<div class="stage ${scale >= roomy ? "near" : "far"} ${isTV ? "tv" : ""}" style=${{ "--boost": boost, "--scale": scale }}>
    <svg ref=${svg} role="group" aria-label=${label} ...${gestures}
      viewBox="${eye.x - w / 2} ${eye.y - h / 2} ${w} ${h}">
      <g onClickCapture=${zoomFirst}>${children}</g>
      ${at && play.replay && html`<${Walker} ...${play.replay} at=${at} size=${26 / roomy} width=${width} />`}
      ${overlay?.({ x: eye.x - w / 2, y: eye.y - h / 2, w, h, scale })}
    </svg>
    ${(fit < roomy || zoomed) && !isTV &&
    html`<div class="zooms" role="group" aria-label=${say("Zoom")}>
      <button onClick=${choose(zoomed ? whole : { ...eye, zoom: Math.max(2, roomy / fit) })}>
        ${zoomed ? say("All") : say("Zoom")}
      </button>
      ${Object.entries(zooms).map(([name, box]) => html`<button onClick=${choose(onto(box))}>${name}</button>`)}
    </div>`}
  </div>`;
}

/** One of Shambler's moves. A move that leaves by one edge and comes in by the other only lands. */
function Walker({ places, ms, at, size, width }) {
  const points = places.map((place) => at(place)).filter(Boolean);
  if (!points.length) return null;
  const wraps = points.length === 2 && Math.abs(points[0][0] - points[1][0]) > width * 0.8;
  return html`<g class="walker" aria-hidden="true" style=${{ "--ms": `${ms}ms` }}>
    <g transform="translate(${points.at(-1)})"><circle r=${size * 0.8} /></g>
    ${points.length > 1 && !wraps && html`<g class="walking" style=${{ offsetPath: `path("M${points.join("L")}")` }}>
      <image href="/static/icon.svg" x=${-size / 2} y=${-size / 2} width=${size} height=${size} />
    </g>`}
  </g>`;
}

/** The box, [x, y, w, h], that holds these points with a margin. */
export function around(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [x, y, Math.max(...xs) + margin - x, Math.max(...ys) + margin - y];
}

/** Reports drags, pinches and the wheel in pixels. The click that ends a drag is not a tap. */
function useGestures(svg, onMove) {
  const touch = useRef({ fingers: new Map(), travelled: 0 }).current;

  function fromCentre(x, y) {
    const box = svg.current.getBoundingClientRect();
    return [x - box.left - box.width / 2, y - box.top - box.height / 2];
  }

  function grip() {
    const [a, b = a] = touch.fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  const hold = (event) => touch.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const lift = (event) => touch.fingers.delete(event.pointerId);
  return {
    onPointerDown(event) {
      if (!touch.fingers.size) touch.travelled = 0;
      hold(event);
    },
    onPointerMove(event) {
      if (!touch.fingers.has(event.pointerId)) return;
      const old = grip();
      hold(event);
      const { x, y, span } = grip();
      touch.travelled += Math.hypot(x - old.x, y - old.y, span - old.span);
      if (touch.travelled < DRAG_PX) return;
      onMove({ dx: x - old.x, dy: y - old.y, spread: span / old.span, from: fromCentre(x, y) });
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onPointerLeave: lift,
    onClickCapture(event) {
      if (touch.travelled >= 2 * DRAG_PX) event.stopPropagation();
      touch.travelled = 0;
    },
    onWheel(event) {
      event.preventDefault();
      const spread = Math.exp(-event.deltaY / 400);
      onMove({ dx: 0, dy: 0, spread, from: fromCentre(event.clientX, event.clientY) });
    },
  };
}
