// The review: it runs on the server, which is asked how far it has got.

import { $ } from "drawing/dom.js";
import { leadChart } from "review/chart.js";
import { revealCard } from "review/moments.js";
import { call, cancel, Refusal, reading } from "server/api.js";
import { goTo, seek, showLine } from "server/moving.js";
import { state, update } from "server/state.js";

const POLL = 250; // ms

/** Set once there is a chart. */
export let followLead = () => {};

export function watchReview() {
  $("#review").replaceChildren();
  followLead = () => {};
  reading("review", async (read) => {
    for (;;) {
      const review = await read();
      if (review.html) {
        $("#review").innerHTML = review.html;
        followLead = leadChart(review.lead, (move) => seek(review.nodes[move]));
      }
      update({ review });
      if (review.failure) throw new Refusal(review.failure);
      if (!review.progress) return;
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  });
}

export async function startReview() {
  update({ review: await call("start-review"), moment: null, line: null });
  watchReview();
}

export async function stopReview() {
  cancel("review");
  update({ review: await call("stop-review") });
}

export async function openMoment(move) {
  const moment = state.review.moments.find((each) => each.move === move);
  const shut = { question: null, waiting: null, answer: null };
  await goTo(state.review.nodes[move - 1], { ...shut, moment, tab: "review" });
  revealCard(moment);
}

export function showMomentLine(name, shown) {
  const { moment, review } = state;
  return showLine(name, review.nodes[moment.move - 1], moment.lines[name], shown);
}
