// What stands on one point: its stone, and the marks that a scene gives it.

import { add } from "drawing/dom.js";

const FAINTEST_OWNER = 0.15;
const SIGNS = { better: "!", played: "?" };
const SHAPES = {
  square: "m-9-9h18v18h-18z",
  circle: "m-9 0a9 9 0 0 0 18 0a9 9 0 0 0-18 0",
  cross: "m-9-9 18 18m0-18-18 18",
};
const LONGEST_LABEL = 4;

/** A status goes under the stones, so that a group's halos join into one outline. */
export function drawHalo(layer, { x, y }, { status }) {
  const name = { unsettled: "halo", seki: "halo in-seki" }[status];
  if (name) add(layer, "circle", { class: name, cx: x, cy: y, r: 20 });
}

export function drawPoint(layer, place, point, marks) {
  const { stone, status, label, option, heat } = marks;
  const { x, y } = place;
  const ink = stone === "b" ? "#fff" : "#16181c";
  const use = (symbol, more) => add(layer, "use", { href: `#go-${symbol}`, x, y, ...more });
  const circle = (r, more) => add(layer, "circle", { cx: x, cy: y, r, ...more });
  const write = (text, fill) => {
    const letters = [...String(text)].slice(0, LONGEST_LABEL);
    const style = letters.length > 2 ? `font-size: ${54 / letters.length}px` : "";
    add(layer, "text", { class: "number", dy: ".35em", x, y, fill, style }, letters.join(""));
  };
  const shape = Object.keys(SHAPES).find((name) => marks[name]);

  const isCrossed = status === "dead" && !(label || option || marks.triangle || shape);
  if (stone)
    use(stone === "b" ? "X" : "O", { "data-stone": point, class: isCrossed ? "faded" : "" });
  if (marks.chosen) circle(18.5, { class: "chosen" });

  // A point has room for one of these, and the first matters most.
  if (option) {
    circle(15, { class: `option ${option}` });
    write(SIGNS[option], "#fff");
  } else if (label) {
    if (!stone) circle(14, { fill: "#e4bd7a" });
    write(label, ink);
  } else if (marks.triangle) use("triangle", { stroke: ink });
  else if (shape)
    add(layer, "path", { class: "shape", d: `M${x} ${y}${SHAPES[shape]}`, stroke: ink });
  else if (isCrossed)
    add(layer, "path", { class: "cross", d: `M${x - 8} ${y - 8}l16 16m0-16-16 16` });
  else if (marks.liberty) circle(7, { class: "liberty" });
  else if (heat !== undefined) use(`heat${heat}`);
  else if (marks.owner) drawOwner(layer, place, marks);

  if (marks.last && !(label || option)) use("last", { stroke: ink });
}

// The square's area is its owner's share. On a stone, that is the chance of losing it.
function drawOwner(layer, { x, y }, { stone, owner }) {
  const share = stone ? (owner + (stone === "b" ? -1 : 1)) / 2 : owner;
  if (Math.abs(share) < FAINTEST_OWNER) return;
  const half = 8 * Math.sqrt(Math.abs(share));
  const square = { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: 2 };
  add(layer, "rect", {
    class: "owner",
    ...square,
    fill: share > 0 ? "#16181c" : "#fff",
    opacity: 0.8,
  });
}
