// The pupil's page: each problem replies to a move from its answer tree.

import { Board, Scene } from "drawing/board.js";
import { $, all, pageData } from "drawing/dom.js";
import { Grid } from "drawing/grid.js";

const REPLY_DELAY = 350; // ms, so that the pupil sees their own stone first

function sceneAfter(problem, path) {
  const { stones, marked, labels } = problem;
  const scene = new Scene().mark(stones.b, { stone: "b" }).mark(stones.w, { stone: "w" });
  scene.mark(marked, { triangle: true });
  for (const { colour, point, takes } of path) {
    scene.mark([point], { stone: colour });
    for (const taken of takes) scene.delete(taken);
  }
  if (path.length) return scene.mark([path.at(-1).point], { last: true });
  for (const [point, label] of Object.entries(labels)) scene.mark([point], { label });
  return scene;
}

function setUp(section, problem) {
  const grid = new Grid(problem.grid);
  const board = new Board($(".board", section), { pick: play });
  const status = $(".status", section);
  const tried = new Map(); // how often each move has been met, so that the defences take turns
  let path = [];
  let timer = null;

  function say(state, text) {
    status.dataset.state = state;
    status.textContent = text;
  }

  function draw() {
    const last = path.at(-1);
    board.show(grid, sceneAfter(problem, path), problem.window, problem.turn);
    $(".undo", section).disabled = !last;
    $(".restart", section).disabled = !last;
    if (!last) say("playing", "Your move.");
    else if (last.next.length) {
      const turn = path.length % 2 ? "" : " Your move.";
      say("playing", `${last.name}. ${last.comment}${turn}`);
    } else {
      const doubt = last.right && problem.estimated ? " (Read, but not proved.)" : "";
      say(last.right ? "right" : "wrong", `${last.name}. ${last.comment}${doubt}`);
    }
  }

  function play(point) {
    const choices = (path.at(-1) ?? problem).next;
    const isTaken = point !== "PASS" && sceneAfter(problem, path).get(point)?.stone;
    if (timer || (path.length && !choices.length) || isTaken) return;
    const move = choices.find((choice) => choice.point === point);
    if (!move) {
      const name = point === "PASS" ? "Playing elsewhere" : point;
      say(
        "unknown",
        `${name} is not in the answer tree, so it cannot be judged here. Try another move.`,
      );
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

  $(".undo", section).onclick = () => goBack((path.length - 1) & ~1);
  $(".restart", section).onclick = () => goBack(0);
  $(".elsewhere", section).onclick = () => play("PASS");
  $(".buttons a", section).onclick = (event) => {
    $(event.target.hash).open = true;
  };
  section.classList.add("live");
  draw();
}

const problems = pageData();
all(".problem").forEach((section, i) => {
  setUp(section, problems[i]);
});

let closed = [];
addEventListener("beforeprint", () => {
  closed = all("details:not([open])");
  for (const answer of closed) answer.open = true;
});
addEventListener("afterprint", () => {
  for (const answer of closed) answer.open = false;
});
