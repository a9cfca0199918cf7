// The served page: it ties each control to its action, and draws the state whenever that changes.

import { $, all, onClick } from "drawing/dom.js";
import { Viewer } from "drawing/viewer.js";
import { revealCard } from "review/moments.js";
import {
  askAbout,
  changeTurn,
  pick,
  showStep,
  showTab,
  stopAsking,
  thinkLonger,
} from "server/actions.js";
import { call, inTurn, request } from "server/api.js";
import { wireFiles } from "server/files.js";
import { awaitReply, goTo, leave, play, seek, step, takeBack } from "server/moving.js";
import { drawPanels } from "server/panels.js";
import { readPosition, score, stopReading, stringAt } from "server/readings.js";
import { openMoment, startReview, stopReview, watchReview } from "server/reviewing.js";
import { boardView, markers } from "server/scene.js";
import { awaitPartner, resume, reviewSparring, spar } from "server/sparring.js";
import { begin, changes, keep, recall, shownMoment, state, update } from "server/state.js";

const CLICKS = {
  "[data-tab]": showTab,
  "[data-stone-tool]": ({ dataset }) => update({ tool: dataset.stoneTool }),
  "[data-node]": ({ dataset }) => goTo(Number(dataset.node)),
  "[data-ask]": ({ dataset }) => stringAt(dataset.ask) && askAbout(dataset.ask, state.isPairing),
  "[data-step]": showStep,
  "[data-moment]": ({ dataset }) => openMoment(Number(dataset.moment)),
  "[data-seek]": ({ dataset }) => goTo(state.review.nodes[dataset.seek]),
  ".turn": changeTurn,
  "#pass": () => play("PASS"),
  "#take-back": takeBack,
  "#longer": thinkLonger,
  "#stop": () => stopAsking(),
  "#pair": () => update({ isPairing: !state.isPairing }),
  "#forget": () => stopAsking({ question: null, answer: null, line: null, isPairing: false }),
  "#start-review": startReview,
  "#stop-review": stopReview,
  "[data-spar]": ({ dataset }) => spar(dataset.spar),
  "#play-on": awaitPartner,
  "#review-sparring": reviewSparring,
  "#problem": () => {}, // any click hides it
};

function draw() {
  if (!state.position) return;
  viewer.show(boardView());
  viewer.setMarkers(markers());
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
  } else await goTo(game.node, { tab: tab ?? (game.sparring ? "play" : "ask") });
  watchReview();
  await resume();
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
inTurn(async () => start(await request("game")));
