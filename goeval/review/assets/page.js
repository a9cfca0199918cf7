"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const NAMES = { b: "Black", w: "White" };
const INK = { b: "#fff", w: "#16181c" };
const CHART_TOP = 12; // entropy; anything higher is drawn at the top

const strings = data.strings.map(
  ([colour, stones, liberties, band, entropy, moves, orders, exact, fate, estimated]) =>
    ({ colour, stones, liberties, band, entropy, moves, orders, exact, fate, estimated }),
);

// A position is the set of its strings' numbers.
function positionsFrom(start, changes) {
  let position = start;
  return changes.map(([come, go]) => {
    position = new Set([...position, ...come]);
    go.forEach((number) => position.delete(number));
    return position;
  });
}

const game = positionsFrom([], data.changes);
const lastMove = game.length - 1;
for (const moment of data.moments) {
  for (const line of [moment.better, moment.played]) {
    const start = game[moment.move - 1];
    line.positions = [start, ...positionsFrom(start, line.changes)];
  }
}

// With a `line`, the board shows `step` moves of it in place of the game's `move`.
const view = { move: lastMove, moment: null, line: null, step: 0, point: null };

function go(move) {
  Object.assign(view, { move: Math.max(0, Math.min(lastMove, move)), line: null, point: null });
  draw();
}

function enter(moment, line, step) {
  Object.assign(view, { move: moment.move - 1, moment, line, step, point: null });
  draw();
}

function advance(by) {
  const { moment, line, step } = view;
  if (!line || step + by < 0) go(view.move + by);
  else enter(moment, line, Math.min(step + by, line.moves.length));
}

// The board

const svg = document.querySelector("#board > svg");
const stonesLayer = add(svg, "g", { id: "stones" });
const pointerLayer = add(svg, "g", { id: "pointer" });

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const columnOf = (point) => point % data.columns;
const rowOf = (point) => Math.floor(point / data.columns);
const at = (point) => ({ x: data.step * columnOf(point), y: data.step * rowOf(point) });
const centre = (point) => ({ cx: at(point).x, cy: at(point).y });
const vertex = (point) => data.letters[columnOf(point)] + (data.rows - rowOf(point));
const spell = ([colour, point]) => `${NAMES[colour]} ${point === null ? "passes" : vertex(point)}`;
const plural = (count, one, many) => `${count} ${count === 1 ? one : many}`;

function stringsByStone() {
  const position = view.line ? view.line.positions[view.step] : game[view.move];
  return new Map([...position].flatMap((n) => strings[n].stones.map((p) => [p, strings[n]])));
}

function drawBoard() {
  const { moment, line, step } = view;
  const played = line ? line.moves.slice(0, step) : [];
  const numbers = new Map(played.map(([, point], i) => [point, i + 1]));
  const last = (played.at(-1) ?? data.moves[view.move - 1])?.[1];
  const use = (symbol, point, more) =>
    add(stonesLayer, "use", { href: `#go-${symbol}`, ...at(point), ...more });
  const write = (text, point, fill) =>
    add(stonesLayer, "text", { class: "number", dy: ".35em", fill, ...at(point) }, text);

  // In a moment, spots far from its fight would only distract.
  const isNear = (p) =>
    moment.stones.some((q) => Math.hypot(rowOf(p) - rowOf(q), columnOf(p) - columnOf(q)) < 3);

  stonesLayer.replaceChildren();
  for (const [point, { colour, band, stones }] of stringsByStone()) {
    use(colour === "b" ? "X" : "O", point, { "data-stone": vertex(point) });
    if (numbers.has(point)) write(numbers.get(point), point, INK[colour]);
    else if (line && moment.stones.includes(point)) use("triangle", point, { stroke: INK[colour] });
    else if ($("heat").checked && (!line || stones.some(isNear))) use(`heat${band}`, point);
    if (point === last && !numbers.has(point)) use("last", point, { stroke: INK[colour] });
  }
  if (!line || step > 0) return;
  for (const [name, sign] of [["played", "?"], ["better", "!"]]) {
    const point = moment[name].moves[0][1];
    if (point === null) continue;
    add(stonesLayer, "circle", { class: `option ${name}`, r: 16, ...centre(point) });
    write(sign, point, "#fff");
  }
}

function describe(string) {
  const { colour, stones, liberties, entropy, moves, orders, fate } = string;
  const lines = [
    `${NAMES[colour]} ${vertex(view.point)}`,
    `${plural(stones.length, "stone", "stones")}, ${plural(liberties.length, "liberty", "liberties")}`,
  ];
  if (entropy === null) lines.push("Entropy ∞: it cannot be captured");
  else {
    lines.push(`Entropy ${string.exact ? "" : "~"}${entropy.toFixed(2)}`);
    lines.push(`${plural(moves, "move", "moves")} to capture, in ${orders} order${orders === "1" ? "" : "s"}`);
  }
  const followed = view.line ? -1 : data.groups.findIndex(({ index }) => stones.includes(index));
  const effective = followed < 0 ? null : stateOf(data.groups[followed].history)?.effective_liberties;
  if (effective) lines.push(`Effective liberties ~${effective}`);
  if (fate) lines.push(`Group: ${fate}${string.estimated ? " (an estimate)" : ""}`);
  return lines.join("\n");
}

function drawPointer() {
  const string = stringsByStone().get(view.point);
  const tip = $("tip");
  pointerLayer.replaceChildren();
  tip.hidden = !string;
  if (!string) return;
  for (const p of string.stones) add(pointerLayer, "circle", { class: "chosen", r: 19, ...centre(p) });
  for (const p of string.liberties) add(pointerLayer, "circle", { class: "liberty", r: 7, ...centre(p) });
  tip.textContent = describe(string);

  // Above or below the string and its liberties, on whichever side has more room.
  const frame = $("board").getBoundingClientRect();
  const box = pointerLayer.getBoundingClientRect();
  const isAbove = box.top - frame.top > frame.bottom - box.bottom;
  const top = isAbove ? box.top - tip.offsetHeight - 8 : box.bottom + 8;
  const left = (box.left + box.right - tip.offsetWidth) / 2;
  const clamp = (value, most) => `${Math.max(4, Math.min(value, most - 4))}px`;
  tip.style.top = clamp(top - frame.top, frame.height - tip.offsetHeight);
  tip.style.left = clamp(left - frame.left, frame.width - tip.offsetWidth);
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const [column, row] = [Math.round(x / data.step), Math.round(y / data.step)];
  const isOnBoard = column >= 0 && column < data.columns && row >= 0 && row < data.rows;
  return isOnBoard ? row * data.columns + column : null;
}

function pointAt(point) {
  if (point === view.point) return;
  view.point = point;
  drawPointer();
}

svg.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pointAt(pointOf(event)));
svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && pointAt(null));
svg.addEventListener("pointerup", (event) => {
  const point = pointOf(event);
  const { moment, line, step } = view;
  const options = line && step === 0 ? [moment.better, moment.played] : [];
  const chosen = options.find(({ moves }) => point !== null && moves[0][1] === point);
  if (chosen) enter(moment, chosen, 1);
  else pointAt(event.pointerType !== "mouse" && point === view.point ? null : point);
});

// The chart

const stateOf = (history) => history.findLast(({ move }) => move <= view.move);

function seekOn(plot, then = () => {}) {
  const seek = (event) => {
    if (!event.buttons) return;
    const box = plot.getBoundingClientRect();
    go(Math.floor(((event.clientX - box.left) / box.width) * (lastMove + 1)));
    then();
  };
  plot.addEventListener("pointerdown", seek);
  plot.addEventListener("pointermove", seek);
}

const leadPlot = document.querySelector("#lead > svg");
const widestLead = Math.max(10, ...data.lead.map(Math.abs));
const leadCurve = data.lead.map((lead, move) => `L${move + 0.5} ${0.5 - lead / widestLead / 2}`).join("");
leadPlot.setAttribute("viewBox", `0 0 ${lastMove + 1} 1`);
add(leadPlot, "path", { class: "alive", d: `M0 .5${leadCurve}V.5Z` });
add(leadPlot, "path", { class: "curve", d: `M0 .5H${lastMove + 1}M0 .5${leadCurve}` });
const leadCursor = add(leadPlot, "path", { class: "cursor" });
seekOn(leadPlot);

const tracks = all("#chart .track > svg").map((plot, i) => {
  const { history } = data.groups[i];
  const areas = {};
  let curve = "";
  history.forEach(({ move, status, entropy }, k) => {
    if (status === "captured") return;
    const end = history[k + 1]?.move ?? lastMove + 1;
    // A floor keeps the status of a string in atari in sight.
    const y = 0.8 * (1 - Math.min(entropy ?? CHART_TOP, CHART_TOP) / CHART_TOP);
    areas[status] = `${areas[status] ?? ""}M${move} 1V${y}H${end}V1Z`;
    curve += curve ? `V${y}H${end}` : `M${move} ${y}H${end}`;
  });
  plot.setAttribute("viewBox", `0 0 ${lastMove + 1} 1`);
  for (const [status, d] of Object.entries(areas)) add(plot, "path", { class: status, d });
  add(plot, "path", { class: "curve", d: curve });

  const { index, colour } = data.groups[i];
  seekOn(plot, () => pointAt(stringsByStone().get(index)?.colour === colour ? index : null));
  return { history, cursor: add(plot, "path", { class: "cursor" }), now: plot.nextElementSibling };
});

if (tracks.length) {
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((moves) => lastMove / moves < 6);
  for (let move = 0; move <= lastMove; move += every) {
    add($("ticks"), "span", { style: `left: ${(100 * (move + 0.5)) / (lastMove + 1)}%` }, move);
  }
}

function drawChart() {
  const lead = Math.round(data.lead[view.move]);
  leadCursor.setAttribute("d", `M${view.move + 0.5} 0V1`);
  leadPlot.nextElementSibling.textContent = lead ? `${lead > 0 ? "B" : "W"}+${Math.abs(lead)}` : "even";
  for (const { history, cursor, now } of tracks) {
    const state = stateOf(history);
    cursor.setAttribute("d", `M${view.move + 0.5} -.08V1.1`);
    const status = state?.status ? `${state.certainty === "estimated" ? "~" : ""}${state.status}` : "";
    now.textContent = state?.stones ? `${state.entropy?.toFixed(1) ?? "∞"}\u2002${status}` : status;
  }
}

// The moments and the controls

const cards = all(".moment");
const buttons = cards.flatMap((card, i) => {
  const moment = data.moments[i];
  card.querySelector(".head").addEventListener("click", () => enter(moment, moment.better, 0));
  return all("[data-step]", card).map((button) => {
    const line = moment[button.closest(".line").dataset.line];
    const step = Number(button.dataset.step);
    button.addEventListener("click", () => enter(moment, line, step));
    return { button, line, step };
  });
});

function whereabouts() {
  const { move, moment, line, step } = view;
  if (!line) return move ? `Move ${move}: ${spell(data.moves[move - 1])}` : "The start";
  if (!step) return `Before move ${moment.move}`;
  return `${line === moment.better ? "Better" : step > 1 ? "Reply" : "Played"}, ${step} of ${line.moves.length}`;
}

function draw() {
  drawBoard();
  drawPointer();
  drawChart();
  cards.forEach((card, i) => {
    const isOpen = data.moments[i] === view.moment;
    card.classList.toggle("open", isOpen);
    card.querySelector(".head").setAttribute("aria-expanded", isOpen);
  });
  for (const { button, line, step } of buttons) {
    button.setAttribute("aria-current", line === view.line && step === view.step);
  }
  $("slider").value = view.move;
  $("where").textContent = whereabouts();
  $("leave").hidden = !view.line;
  $("back").disabled = !view.move && !(view.line && view.step);
  $("forward").disabled = view.line ? view.step === view.line.moves.length : view.move === lastMove;
}

const KEYS = {
  ArrowLeft: () => advance(-1),
  ArrowRight: () => advance(1),
  Home: () => go(0),
  End: () => go(lastMove),
  Escape: () => go(view.move),
};
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
$("back").addEventListener("click", KEYS.ArrowLeft);
$("forward").addEventListener("click", KEYS.ArrowRight);
$("leave").addEventListener("click", KEYS.Escape);
$("slider").addEventListener("input", () => go(Number($("slider").value)));
$("heat").addEventListener("change", draw);

if (data.moments.length) enter(data.moments[0], data.moments[0].better, 0);
else draw();
