// What a click on the board or beside it means, given what is shown.

import { $ } from "drawing/dom.js";
import { reveal } from "drawing/viewer.js";
import { opponent } from "drawing/words.js";
import { lineFrom } from "review/moments.js";
import { cancel } from "server/api.js";
import { goTo, play, setUp, showLine } from "server/moving.js";
import { longerThink } from "server/panels.js";
import {
  ask,
  oldOverview,
  questionOf,
  readPosition,
  stopReading,
  stringAt,
} from "server/readings.js";
import { showMomentLine } from "server/reviewing.js";
import { resume, sparAt } from "server/sparring.js";
import { lineStep, shownMoment, state, update } from "server/state.js";

export function askAbout(point, isSecond) {
  const first = isSecond && state.question?.points[0];
  const points =
    first && stringAt(first) && stringAt(first) !== stringAt(point) ? [first, point] : [point];
  cancel("reply");
  const fresh = {
    answer: null,
    waiting: null,
    line: null,
    moment: null,
    isPairing: false,
    isReplying: false,
    reply: "",
  };
  Object.assign(state, fresh, { question: questionOf(points), tab: "ask" });
  ask();
  reveal($("#question"));
}

export function pick(point, isSecond) {
  const stone = stringAt(point)?.colour;
  const { tab, tool } = state;
  if (tab === "set up") return setUp({ point, stone: stone === tool ? null : tool });
  if (tab === "play") return stone || sparAt(point);
  const line = shownMoment() && !lineStep() && lineFrom(state.moment, point);
  if (line) return showMomentLine(line, 1);
  return stone ? askAbout(point, isSecond || state.isPairing) : play(point);
}

export function changeTurn() {
  const turn = opponent(state.turn);
  if (state.tab === "set up") return setUp({ turn });
  stopReading();
  const turns = { ...state.turns, [state.position.node]: turn };
  update({ turn, turns, isReplying: false, overview: oldOverview() });
  readPosition();
}

export async function thinkLonger() {
  const seconds = longerThink();
  if (state.line) await goTo(state.line.nodes[0]);
  state.reply = ""; // it rested on the answer that is now replaced
  if (state.question && seconds) ask([seconds]);
}

export function stopAsking(more) {
  cancel("ask");
  update({ thinking: 0, ...more });
  readPosition();
}

export function showStep(button) {
  const [name, shown] = [button.closest("[data-line]").dataset.line, Number(button.dataset.step)];
  // An earlier click may have led elsewhere while this one waited for its turn.
  if (button.closest(".moment")) return shownMoment() && showMomentLine(name, shown);
  const { node = null, lines } = state.answer ?? {};
  return node !== null && showLine(name, node, lines[name], shown);
}

export function showTab({ dataset }) {
  if (dataset.tab !== state.tab) stopAsking({ tab: dataset.tab, line: null, isPairing: false });
  return dataset.tab === "play" && resume();
}
