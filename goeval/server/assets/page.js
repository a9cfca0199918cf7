// The served page: what each click does.

import { $, all, onClick } from "drawing/dom.js";
import { reveal, Viewer } from "drawing/viewer.js";
import { opponent } from "drawing/words.js";
import { lineFrom, revealCard } from "review/moments.js";
import { call, cancel, inTurn, request } from "server/api.js";
import { wireFiles } from "server/files.js";
import { awaitReply, goTo, leave, play, setUp, showLine, step, takeBack } from "server/moving.js";
import { drawPanels, longerThink } from "server/panels.js";
import {
  ask,
  oldOverview,
  questionOf,
  readPosition,
  score,
  stopReading,
  stringAt,
} from "server/readings.js";
import {
  openMoment,
  showMomentLine,
  startReview,
  stopReview,
  watchReview,
} from "server/reviewing.js";
import { boardView } from "server/scene.js";
import {
  begin,
  changes,
  keep,
  lineStep,
  recall,
  shownMoment,
  state,
  update,
} from "server/state.js";

let wanted = null; // while the slider is dragged, the positions on the way are skipped

function seek(node, then = () => {}) {
  wanted = node;
  inTurn(() => wanted === node && goTo(node).then(then));
}

function askAbout(point, isSecond) {
  const first = isSecond && state.question?.points[0];
  const points =
    first && stringAt(first) && stringAt(first) !== stringAt(point) ? [first, point] : [point];
  cancel("reply");
  const fresh = {
    answer: null,
    line: null,
    moment: null,
    isPairing: false,
    isReplying: false,
    reply: "",
  };
  update({ ...fresh, question: questionOf(points), tab: "ask" });
  ask();
  reveal($("#question"));
}

function pick(point, isSecond) {
  const stone = stringAt(point)?.colour;
  if (state.tab === "set up")
    return setUp({ point, stone: stone === state.tool ? null : state.tool });
  const line = shownMoment() && !lineStep() && lineFrom(state.moment, point);
  if (line) return showMomentLine(line, 1);
  return stone ? askAbout(point, isSecond || state.isPairing) : play(point);
}

function changeTurn() {
  const turn = opponent(state.turn);
  if (state.tab === "set up") return setUp({ turn });
  stopReading();
  update({
    turn,
    isReplying: false,
    overview: oldOverview(),
  });
  readPosition();
}

async function thinkLonger() {
  const seconds = longerThink();
  if (state.line) await goTo(state.line.nodes[0]);
  if (state.question && seconds) ask([seconds]);
}

function stopAsking(more) {
  cancel("ask");
  update({ thinking: 0, ...more });
  readPosition();
}

function showStep(button) {
  const [name, shown] = [button.closest("[data-line]").dataset.line, Number(button.dataset.step)];
  // An earlier click may have led elsewhere while this one waited for its turn.
  if (button.closest(".moment")) return shownMoment() && showMomentLine(name, shown);
  const { node = null, lines } = state.answer ?? {};
  return node !== null && showLine(name, node, lines[name], shown);
}

function showTab({ dataset }) {
  if (dataset.tab !== state.tab) stopAsking({ tab: dataset.tab, line: null, isPairing: false });
}

const CLICKS = {
  "[data-tab]": showTab,
  "[data-stone-tool]": ({ dataset }) => update({ tool: dataset.stoneTool }),
  "[data-node]": ({ dataset }) => goTo(Number(dataset.node)),
  "[data-ask]": ({ dataset }) => stringAt(dataset.ask) && askAbout(dataset.ask, state.isPairing),
  "[data-step]": showStep,
  "[data-moment]": ({ dataset }) => openMoment(Number(dataset.moment)),
  ".turn": changeTurn,
  "#pass": () => play("PASS"),
  "#take-back": takeBack,
  "#longer": thinkLonger,
  "#stop": () => stopAsking(),
  "#pair": () => update({ isPairing: !state.isPairing }),
  "#forget": () => stopAsking({ question: null, answer: null, line: null, isPairing: false }),
  "#start-review": () => startReview(seek),
  "#stop-review": stopReview,
  "#problem": () => {}, // any click hides it
};

function draw() {
  const { position, review } = state;
  if (!position) return;
  viewer.show(boardView());
  const places = (review.moments ?? []).map(({ move }) => [
    move,
    position.line.indexOf(review.nodes[move]),
  ]);
  viewer.setMarkers(
    places
      .filter(([, i]) => i > 0)
      .map(([move, i]) => ({ move, share: i / (position.line.length - 1) })),
  );
  drawPanels();
}

/** After a reload, it takes up whatever was under way. */
async function start(game, tab) {
  stopReading();
  begin(game);
  const kept = state.position && (await call("position").catch(() => null));
  if (kept) {
    update({ position: kept });
    readPosition();
    if (state.isReplying) awaitReply(state.question?.points ?? []);
  } else await goTo(game.node, { tab });
  watchReview(seek);
}

const viewer = new Viewer({
  step: (by) => inTurn(() => step(by)),
  seek: (index) => seek(state.position.line[index], () => revealCard(shownMoment())),
  leave: () => inTurn(leave),
  open: (move) => inTurn(() => openMoment(move)),
  pick: (point, event) => {
    inTurn(() => pick(point, event.shiftKey));
    return true;
  },
  redraw: draw,
});
for (const [selector, action] of Object.entries(CLICKS)) {
  onClick(selector, (element) => inTurn(() => action(element)));
}
for (const setting of all("select, [data-layer]")) {
  const [name, property] = setting.id ? [setting.id, "value"] : [setting.dataset.layer, "checked"];
  setting[property] = recall(name) ?? setting[property];
  setting.addEventListener("change", () => keep(name, setting[property]));
}
$("#rules").addEventListener("change", score);
changes.addEventListener("change", draw);
wireFiles(start);
inTurn(async () => start(await request("game"), "ask"));
