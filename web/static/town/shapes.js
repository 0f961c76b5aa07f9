// What every drawing of a town map shares. A place is {name, at: [x, y], region, borders}.

export const [WIDTH, HEIGHT] = [1000, 700];

export const photoPath = (photo) => `/api/town/photo/${photo.id}.jpg`;

/** Each region's colour on paper. */
export const PAPERS = ["#cfe3a8", "#b3d4f2", "#f3d3a0", "#d9c6f0", "#a9e0da", "#f4bcc0"];

export function borders(places) {
  return places.flatMap((a, i) => places.slice(i + 1).filter((b) => a.borders.includes(b.name)).map((b) => [a, b]));
}

/** Whether the straight line from a to b runs through another place. */
function isBlocked(places, [ax, ay], [bx, by]) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  return places.some(({ at: [x, y] }) => {
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length;
    const across = ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length;
    return along > 1 && along < length - 1 && Math.abs(across) < 48;
  });
}

/** One path of every border. A border bows round a place that lies in its way. */
export function bordersOf(places) {
  return borders(places).map(([{ at: a }, { at: b }]) => {
    if (!isBlocked(places, a, b)) return `M${a}L${b}`;
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const bows = [70, -70, 130, -130].map((depth) => {
      const side = depth / Math.hypot(dx, dy);
      return [a[0] + dx / 2 + dy * side, a[1] + dy / 2 - dx * side];
    });
    const via = bows.find((p) => !isBlocked(places, a, p) && !isBlocked(places, p, b)) ?? bows[0];
    return `M${a}L${via}L${b}`;
  }).join("");
}

/** A path that covers a region when it is given a very wide stroke. */
export function coastOf(places, region) {
  const within = places.filter((place) => place.region === region);
  const clear = borders(within).filter(([a, b]) => !isBlocked(places, a.at, b.at));
  return [...within.map(({ at }) => `M${at}h0`), ...clear.map(([a, b]) => `M${a.at}L${b.at}`)].join("");
}
