"use strict";
const { step, problems } = JSON.parse(document.getElementById("data").textContent);
const REPLY_DELAY = 350; // ms, so that the pupil sees their own stone first
const same = (a, b) => String(a) === String(b);

function add(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function setUp(section, problem) {
  const svg = section.querySelector(".board svg");
  const status = section.querySelector(".status");
  const stones = add(svg, "g", {});
  const targets = add(svg, "g", {});
  const [[top, bottom], [left, right]] = problem.window;
  const nameOf = ([row, column]) => problem.letters[column] + (problem.rows.length - row);
  const tried = new Map(); // how often each move has been met, so that the defences take turns
  let path = [];
  let timer = null;
  svg.setAttribute("role", "group");

  function position() {
    const rows = problem.rows.map((row) => [...row]);
    for (const move of path) {
      if (move.at) rows[move.at[0]][move.at[1]] = move.colour;
      for (const [row, column] of move.takes) rows[row][column] = ".";
    }
    return rows;
  }

  function say(state, text) {
    status.dataset.state = state;
    status.textContent = text;
  }

  function draw() {
    const rows = position();
    const last = path.at(-1);
    stones.replaceChildren();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const at = [row, column];
        const colour = rows[row][column];
        if (colour === ".") continue;
        const place = { x: step * column, y: step * row };
        const ink = { ...place, stroke: colour === "X" ? "#fff" : "#16181c" };
        add(stones, "use", { href: `#go-${colour}`, "data-stone": nameOf(at), ...place });
        if (last && same(last.at, at)) add(stones, "use", { href: "#go-last", ...ink });
        const isOriginal = !path.some((move) => same(move.at, at));
        if (isOriginal && problem.marked.some((p) => same(p, at))) {
          add(stones, "use", { href: "#go-triangle", ...ink });
        }
      }
    }
    for (const [[row, column], text] of last ? [] : problem.labels) {
      const [x, y] = [step * column, step * row];
      const fill = { X: "#23252a", O: "#fff", ".": "#e4bd7a" }[rows[row][column]];
      const ink = rows[row][column] === "X" ? "#fff" : "#16181c";
      add(stones, "circle", { cx: x, cy: y, r: 14, fill });
      add(stones, "text", { x, y, dy: ".35em", fill: ink, "font-size": 21 }).textContent = text;
    }
    section.querySelector(".undo").disabled = !last;
    section.querySelector(".restart").disabled = !last;
    if (!last) say("playing", "Your move.");
    else if (last.next.length) {
      const turn = path.length % 2 ? "" : " Your move.";
      say("playing", `${last.name}. ${last.comment}${turn}`);
    } else {
      const doubt = last.right && problem.estimated ? " (Read, but not proved.)" : "";
      say(last.right ? "right" : "wrong", `${last.name}. ${last.comment}${doubt}`);
    }
  }

  function play(at) {
    const choices = (path.at(-1) ?? problem).next;
    if (timer || (path.length && !choices.length) || (at && position()[at[0]][at[1]] !== ".")) return;
    const move = choices.find((choice) => same(choice.at, at));
    if (!move) {
      const name = at ? nameOf(at) : "Playing elsewhere";
      say("unknown", `${name} is not in the answer tree, so it cannot be judged here. Try another move.`);
      return;
    }
    path.push(move);
    draw();
    if (!move.next.length) return;
    const times = tried.get(move) ?? 0;
    tried.set(move, times + 1);
    timer = setTimeout(() => {
      timer = null;
      path.push(move.next[times % move.next.length]);
      draw();
    }, REPLY_DELAY);
  }

  function goBack(length) {
    clearTimeout(timer);
    timer = null;
    path = path.slice(0, length);
    draw();
  }

  // One point is in the tab order, and the arrow keys move it.
  const points = new Map();
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const name = nameOf([row, column]);
      const point = add(targets, "circle", {
        class: "point", cx: step * column, cy: step * row, r: step / 2, role: "button",
        tabindex: points.size ? -1 : 0, "aria-label": name, "data-point": name,
      });
      points.set(String([row, column]), point);
      point.addEventListener("click", () => play([row, column]));
      point.addEventListener("keydown", (event) => {
        const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
        if (way) points.get(String([row + way[0], column + way[1]]))?.focus();
        else if (event.key === "Enter" || event.key === " ") play([row, column]);
        else return;
        event.preventDefault();
      });
    }
  }
  section.querySelector(".undo").onclick = () => goBack((path.length - 1) & ~1);
  section.querySelector(".restart").onclick = () => goBack(0);
  section.querySelector(".elsewhere").onclick = () => play(null);
  section.querySelector(".buttons a").onclick = (event) => {
    document.querySelector(event.target.hash).open = true;
  };
  section.classList.add("live");
  draw();
}

document.querySelectorAll(".problem").forEach((section, i) => setUp(section, problems[i]));

let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const answer of closed) answer.open = true;
});
addEventListener("afterprint", () => {
  for (const answer of closed) answer.open = false;
});
