// What is read about the position shown. A quick answer comes first, and a better one after it.

import { $ } from "drawing/dom.js";
import { cancel, Refusal, reading } from "server/api.js";
import { state, update } from "server/state.js";

const FIRST_ANSWERS = [0.1, 2]; // seconds
const OVERVIEWS = [0.02, 0.8];
const SCORING = 2;
const PAUSE = 80; // ms, so that nothing is read of the positions that are only passed through
let timer = null;

export const stringAt = (point) =>
  state.position.strings.find(({ stones }) => stones.includes(point));
export const questionOf = (points) =>
  points.length ? { points, strings: points.map(askedAt) } : null;
const askedAt = (point) => {
  const { colour, stones = [] } = stringAt(point) ?? {};
  return { colour, stones: [point, ...stones] };
};

/** It is shown until the next one comes, so that the board does not flicker. */
export const oldOverview = () => state.overview && { ...state.overview, isFinal: false };

export function stopReading() {
  clearTimeout(timer);
  cancel("ask", "overview", "reply", "score");
}

/** Whatever is not known yet. A question follows its stones through the game. */
export function readPosition() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const { question, answer, line, position, isReplying, thinking, tab } = state;
    if (tab === "play") return; // no hints in a game
    if (tab === "score" && !state.score) score();
    const isDue = tab === "ask" && question && !line && !isReplying;
    if (isDue && (thinking || answer?.node !== position.node)) {
      ask(thinking > FIRST_ANSWERS.at(-1) ? [thinking] : FIRST_ANSWERS, position.tried.length > 0);
    } else overview();
  }, PAUSE);
}

/** With `keep`, the answer goes into the saved file. The whole board waits for the first answer. */
export function ask(times = FIRST_ANSWERS, keep = true) {
  clearTimeout(timer);
  cancel("overview");
  reading("ask", async (read) => {
    const { node } = state.position;
    for (const seconds of times) {
      const start = performance.now();
      const coming = read({ points: state.question.points, seconds, keep });
      update({ thinking: seconds }); // second, so that the server reads while the page draws
      const found = await coming.catch((error) => {
        if (error instanceof Refusal) {
          update({ question: null, answer: null, thinking: 0 });
          overview();
        }
        throw error;
      });
      const took = (performance.now() - start) / 1000;
      update({ answer: { ...found, node, seconds, took }, thinking: 0 });
      if (seconds === times[0]) overview();
      if (found.isProved) break;
    }
  });
}

function overview() {
  if (state.overview?.isFinal) return;
  reading("overview", async (read) => {
    for (const seconds of OVERVIEWS) {
      update({ overview: { ...(await read({ seconds })), isFinal: seconds === OVERVIEWS.at(-1) } });
    }
  });
}

export function score() {
  update({ score: null });
  reading("score", async (read) => {
    const rules = $("#rules").value || null;
    update({ score: await read({ rules, seconds: SCORING }) });
  });
}
