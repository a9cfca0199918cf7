// Going from one position to another: along the game, down a line, or by a move of one's own.

import { $ } from "drawing/dom.js";
import { reveal } from "drawing/viewer.js";
import { call, inTurn, reading } from "server/api.js";
import { oldOverview, questionOf, readPosition, stopReading, stringAt } from "server/readings.js";
import { shownMoment, state, update } from "server/state.js";

let wanted = null;

const momentAfter = (node) =>
  state.review.moments?.find(({ move }) => state.review.nodes[move] === node) ?? null;

/** A question follows any of its stones. Its old answer is dimmed until the new one comes. */
function questionHere() {
  const [asked, { answer }] = [state.question ?? state.waiting, state];
  const points = asked?.strings.map(({ colour, stones }) =>
    stones.find((stone) => colour && stringAt(stone)?.colour === colour),
  );
  return points?.every(Boolean)
    ? { question: { ...asked, points }, waiting: null, answer: answer && { ...answer, node: null } }
    : { question: null, waiting: asked, answer: null };
}

/** Along a `line`, the answer or the moment that it came from stays as it is. */
export async function goTo(node, { line = null, ...more } = {}) {
  state.position = await call("position", { node });
  stopReading();
  update({
    ...(line ? {} : { ...questionHere(), moment: momentAfter(node) }),
    line,
    turn: state.turns[node] ?? state.position.turn,
    overview: oldOverview(),
    score: null,
    thinking: 0,
    isPairing: false,
    isReplying: false,
    reply: "",
    ...more,
  });
  readPosition();
}

export async function step(by) {
  const { line, position } = state;
  const inLine = line?.nodes[line.nodes.indexOf(position.node) + by];
  const node = inLine ?? (by > 0 ? position.next : position.previous);
  if (node !== null) await goTo(node, { line: inLine === undefined ? null : line });
}

/** While the slider is dragged, the positions on the way are skipped. */
export function seek(node, then = () => {}) {
  wanted = node;
  inTurn(() => wanted === node && goTo(node).then(then));
}

export const leave = () => goTo(state.position.base);

/** Adds the moves from `start` to the game as a variation, and shows so many of them. */
export async function showLine(name, start, moves, shown) {
  const { nodes } = await call("play", { node: start, moves, line: name });
  await goTo(nodes[shown - 1], { line: { name, moves, nodes: [start, ...nodes] } });
}

export async function play(point) {
  if (state.isReplying) return; // or a hasty second click would be the opponent's move
  const atStake = shownMoment()?.stones.slice(0, 1).filter(stringAt) ?? [];
  const asked = state.question ?? questionOf(atStake);
  const { nodes } = await call("play", { moves: [[state.turn, point]] });
  state.question = asked;
  const isReplying = Number($("#patience").value) > 0;
  await goTo(nodes[0], { tab: "ask", isReplying });
  reveal($("#playing"));
  if (isReplying) awaitReply(asked?.points ?? []);
}

export function awaitReply(points) {
  reading("reply", async (read) => {
    const found = await read({ points, seconds: Number($("#patience").value) }).catch((error) => {
      if (error.name !== "AbortError") update({ isReplying: false });
      throw error;
    });
    const { node } = state.position;
    inTurn(async () => {
      if (state.position.node !== node) return; // the user has stepped away meanwhile
      state.question = questionOf(found.points);
      const answer = found.card && { ...found.card, node: found.node, seconds: 0 };
      await goTo(found.node, { reply: found.words, answer });
    });
  });
}

export async function takeBack() {
  stopReading();
  await goTo((await call("take-back")).node);
}

export async function setUp(fields) {
  const { node } = await call("set-up", fields);
  state.turns = { ...state.turns, [node]: null }; // the set-up now says
  await goTo(node);
}
