// The state, as the text beside the board. All HTML here is the server's, which has escaped it.

import { $, add, all, pageData } from "drawing/dom.js";
import { describe, leadText, NAMES, spell } from "drawing/words.js";
import { showCard } from "review/moments.js";
import { stringAt } from "server/readings.js";
import { followLead } from "server/reviewing.js";
import { lineStep, state } from "server/state.js";

const LONGER = [10, pageData().mostSeconds];
const filled = new Map();

export const longerThink = () => LONGER.find((seconds) => seconds > (state.answer?.seconds ?? 0));

/** Only on a change, so that a button is not replaced between a press and its release. */
function fill(
  selector,
  content,
  write = (element) => Object.assign(element, { innerHTML: content }),
) {
  if (filled.get(selector) === content) return;
  filled.set(selector, content);
  $(selector).replaceChildren();
  write($(selector));
}

function showOnly(flags) {
  for (const [selector, isShown] of Object.entries(flags)) $(selector).hidden = !isShown;
}

function press(buttons, isPressed) {
  for (const button of all(buttons)) button.setAttribute("aria-pressed", isPressed(button.dataset));
}

export function drawPanels() {
  const { game, position, tab, turn, tool, score } = state;
  document.title = `${game.name}: goeval`;
  fill("#heading", game.heading);
  fill("#warnings", game.warnings);
  fill("#count", game.id, () => drawBook(game));
  $("#leave").textContent = `Back to the ${position.base === position.inGame ? "game" : "set-up"}`;
  press("[data-tab]", (data) => data.tab === tab);
  press("[data-stone-tool]", (data) => data.stoneTool === tool);
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
  for (const panel of ["ask", "set up"]) {
    fill(`[data-panel="${panel}"] .turn`, `<i class="stone ${turn}"></i> ${NAMES[turn]} to play`);
  }
  $("#take-back").disabled = !position.canTakeBack;
  $("#reply").textContent = state.isReplying ? `${NAMES[turn]} is thinking…` : state.reply;
  $("#comment").textContent = position.comment;
  fill("#score", score?.html ?? "Counting…");
  drawSparring(game.sparring);
  drawQuestion();
  drawVariations();
  drawOverview();
  drawReview();
}

function drawBook({ number, count }) {
  showOnly({ "#book": count > 1 });
  Object.assign($("#number"), { value: number, max: count });
  $("#count").textContent = count;
  $('[data-turn-by="-1"]').disabled = number === 1;
  $('[data-turn-by="1"]').disabled = number === count;
}

function drawSparring(sparring) {
  const { stage, words = "", canTakeBack } = sparring ?? {};
  showOnly({
    '[data-tab="play"]': sparring,
    '[data-tab="set up"]': !sparring,
    '[data-spar="PASS"]': stage === "playing" || stage === "waiting",
    '[data-spar="RESIGN"]': stage !== "over",
    "#play-on": stage === "warned",
    "#review-sparring": stage === "over" && state.position.line.length > 1,
  });
  $('[data-spar="PASS"]').disabled = stage !== "playing";
  $('[data-spar="BACK"]').disabled = !canTakeBack;
  $("#standing").textContent = words;
  $("#standing").dataset.stage = stage;
}

function drawQuestion() {
  const { question, answer, line, position, thinking, isPairing } = state;
  const isQuiet = !question && !state.reply && !state.isReplying;
  const waiting = isQuiet && state.waiting?.points.join(" and ");
  showOnly({ "#hint": isQuiet && !waiting, "#question": question });
  $("#waiting").textContent = waiting
    ? `The question about ${waiting} comes back when its stones are on the board.`
    : "";
  if (!question) return;
  const isStale = Boolean(answer) && !line && answer.node !== position.node;
  fill("#answer", answer?.html ?? "<h3>Reading…</h3>");
  $("#answer").classList.toggle("stale", isStale);
  $("#question").setAttribute("aria-busy", Boolean(thinking) || isStale || !answer);
  for (const button of all("#answer [data-step]")) {
    const isInLine = button.closest("[data-line]").dataset.line === line?.name;
    button.setAttribute("aria-current", isInLine && Number(button.dataset.step) === lineStep());
  }
  const isLong = thinking >= LONGER[0];
  const isEarly = answer?.seconds >= LONGER[0] && answer.took < 0.8 * answer.seconds;
  $("#early").textContent =
    isEarly && !isStale
      ? `It stopped after ${Math.ceil(answer.took)} s of the ${answer.seconds}, as its answer was clear.`
      : "";
  showOnly({
    "#thinking": thinking,
    "#stop": isLong,
    "#longer": answer && !answer.isProved && !isLong && !isEarly && longerThink(),
    "#pairing": isPairing,
  });
  $("#longer").textContent = `Think for ${longerThink()} s`;
  press("#pair", () => isPairing);
  const [point, other] = question.points;
  const string = !other && stringAt(point);
  $("#facts").textContent = string
    ? `The string at ${point}: ${describe(point, string).slice(1).join(" ")}`
    : "";
}

function drawVariations() {
  const { variations, next } = state.position;
  fill("#variations", JSON.stringify([variations, next]), (row) => {
    if (variations.length < 2) return;
    add(row, "span", { class: "label" }, "Variations");
    for (const { node, move } of variations) {
      add(
        row,
        "button",
        { "data-node": node, "aria-current": node === next },
        move ? spell(move) : "Other stones",
      );
    }
  });
}

function drawOverview() {
  const { overview } = state;
  fill("#danger", overview?.html ?? "");
  $("#danger").setAttribute("aria-busy", !overview?.isFinal);
  $("#estimate").textContent = overview ? `the lead is about ${leadText(overview.lead)}` : "";
}

function drawReview() {
  const { review, moment, line, position } = state;
  showOnly({ "#progress": review.progress, "#offer": !review.progress });
  $("#start-review").textContent = review.html ? "Review again" : "Review this game";
  if (review.progress) {
    const { stage, done, total } = review.progress;
    Object.assign($("#progress progress"), { max: total, value: done });
    $("#stage").textContent = `${stage[0].toUpperCase()}${stage.slice(1)}: ${done} of ${total}`;
  }
  if (!review.html) return;
  showCard(moment, line?.name, lineStep());
  const move = review.nodes.indexOf(position.node);
  followLead(move < 0 ? Math.max(review.nodes.indexOf(position.inGame), 0) : move, move < 0);
}
