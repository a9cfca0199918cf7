// The pupil's page: each problem replies to a move from its answer tree.

import { Board, Scene } from "drawing/board.js";
import { $, add, all, pageData } from "drawing/dom.js";
import { Grid } from "drawing/grid.js";

const REPLY_DELAY = 350; // ms, so that the pupil sees their own stone first

// The verdict is shown apart.
const reasonOf = ({ comment }) =>
  comment.replace(/^(?:Correct|Wrong)(?:[:.] (.)|\.?$)/, (_, first = "") => first.toUpperCase());
const endOf = (move) => (move.next.length ? endOf(move.next[0]) : move);

function sceneAfter(problem, path) {
  const { stones, marked, labels } = problem;
  const scene = new Scene().mark(stones.b, { stone: "b" }).mark(stones.w, { stone: "w" });
  scene.mark(marked, { triangle: true });
  for (const { colour, point, takes } of path) {
    scene.mark([point], { stone: colour });
    for (const taken of takes) scene.delete(taken);
  }
  if (path.length) return scene.mark([path.at(-1).point], { last: true });
  scene.mark(problem.last, { last: true });
  for (const [point, label] of Object.entries(labels)) scene.mark([point], { label });
  return scene;
}

function setUp(section, problem) {
  const grid = new Grid(problem.grid);
  const board = new Board($(".board", section), { pick: play });
  const status = $(".status", section);
  const tried = new Map(); // how often each move has been met, so that the defences take turns
  const doubt = problem.estimated ? " (Read, but not proved.)" : "";
  let path = [];
  let timer = null;

  function say(state, verdict, text) {
    status.dataset.state = state;
    status.replaceChildren();
    add(status, "strong", {}, verdict);
    status.append(` ${text}`);
  }

  function draw(marks = {}) {
    const scene = sceneAfter(problem, path);
    for (const [point, mark] of Object.entries(marks)) scene.mark([point], mark);
    board.show(grid, scene, problem.window, problem.turn);
    const last = path.at(-1);
    $(".undo", section).disabled = !last;
    $(".restart", section).disabled = !last;
    if (!last) return say("playing", "", "Your move.");
    if (problem.isOneMove) {
      const [state, verdict] = last.right ? ["right", "Right."] : ["wrong", "Wrong."];
      return say(state, verdict, `${path[0].name}. ${reasonOf(endOf(last))}`);
    }
    const isOver = !last.next.length;
    const told = `${last.name}. ${reasonOf(last)}`.trim();
    if (!last.right) {
      const ask = path.length % 2 ? "" : "Play on to see why, or take it back.";
      say("wrong", "Wrong.", `${told} ${isOver ? "" : ask}`);
    } else if (isOver) say("right", "Solved.", told + doubt);
    else say("playing", "Right so far.", `${told} ${path.length % 2 ? "" : "Your move."}`);
  }

  /** A move that has no line. The page knows no rules, so it is marked and not played. */
  function judge(point, { also, complete, right = true }) {
    const name = point === "PASS" ? "Playing elsewhere" : point;
    const works = also.includes(point);
    draw({ [point]: works ? { circle: true } : { cross: true } });
    if (works) say("right", "Right.", `${name} works too.${doubt}`);
    else if (!right) say("wrong", "Wrong.", "The mistake came earlier. Take it back.");
    else if (complete) say("wrong", "Wrong.", `${name} does not work.${doubt} Try another move.`);
    else say("wrong", "Probably wrong.", `${name} is not among the moves that were found to work.`);
  }

  function play(point) {
    const here = path.at(-1) ?? problem;
    const isTaken = point !== "PASS" && sceneAfter(problem, path).get(point)?.stone;
    if (timer || (path.length && !here.next.length) || isTaken) return;
    const move = here.next.find((choice) => choice.point === point);
    if (!move) return judge(point, here);
    advance(move);
  }

  /** Where only the first move is judged, the rest of the line plays itself. */
  function advance(move) {
    path.push(move);
    draw();
    if (!move.next.length || (path.length % 2 === 0 && !problem.isOneMove)) return;
    const times = tried.get(move) ?? 0;
    tried.set(move, times + 1);
    timer = setTimeout(
      () => {
        timer = null;
        advance(move.next[times % move.next.length]);
      },
      REPLY_DELAY * (path.length > 1 && problem.isOneMove ? 2 : 1),
    );
  }

  function goBack(length) {
    clearTimeout(timer);
    timer = null;
    path = path.slice(0, length);
    draw();
  }

  $(".undo", section).onclick = () => goBack(problem.isOneMove ? 0 : (path.length - 1) & ~1);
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
