// The state, as the viewer takes it.

import { Grid } from "drawing/grid.js";
import { isOn, sceneOf } from "drawing/viewer.js";
import { spell } from "drawing/words.js";
import { fightOf, markMoment, stepCaption } from "review/moments.js";
import { lineStep, shownMoment, state } from "server/state.js";

const MOST_NUMBERED = 40;

const isBefore = ({ move }) => state.review.nodes?.[move - 1] === state.position.node;

/** A group that was asked about has its answer's status, since that was read for longer. */
function statusOf({ colour, stones }) {
  const { answer, overview, position } = state;
  const known = overview?.groups.find(
    (group) => group.colour === colour && group.stones.includes(stones[0]),
  )?.status;
  const isAnswered =
    answer?.fate && answer.node === position.node && answer.stones.includes(stones[0]);
  if (!isAnswered || answer.fate === known?.fate) return known;
  return { fate: answer.fate, label: answer.fate, reason: "As read for your question." };
}

function markScore(scene, { dead, seki, unsettled, territory }) {
  for (const [point, marks] of scene)
    scene.set(point, { stone: marks.stone, last: marks.last, owner: territory ? 0 : marks.owner });
  if (territory)
    scene
      .mark(territory.b, { owner: 1 })
      .mark(territory.w, { owner: -1 })
      .mark(unsettled, { status: "unsettled" });
  scene.mark(dead, { status: "dead" }).mark(seki, { status: "seki" });
}

function caption() {
  const { position, line } = state;
  const [moment, step] = [shownMoment(), lineStep()];
  if (moment && (step || isBefore(moment))) return stepCaption(moment, line?.name, step);
  if (step) return `${step} of ${line.moves.length}: ${spell(position.last)}`;
  if (position.tried.length) return `Trying ${position.tried.length}: ${spell(position.last)}`;
  if (position.last) return `Move ${position.move}: ${spell(position.last)}`;
  return position.move ? `After move ${position.move}` : "The start";
}

export function boardView() {
  const { game, position, question, answer, line, overview, score, tab, turn, tool } = state;
  const [grid, moment, step] = [new Grid(game.grid), shownMoment(), lineStep()];
  const strings = position.strings.map((string) => ({
    ...string,
    status: tab === "play" ? null : statusOf(string),
  }));
  const isPlain = Boolean(moment) || tab === "set up" || tab === "play";
  const scene = sceneOf(strings, () => !isPlain);
  if (overview && isOn("ownership") && !isPlain) {
    grid.points().forEach((point, i) => {
      scene.mark([point], { owner: overview.ownership[i] });
    });
  }
  for (const [point, marks] of Object.entries(moment ? {} : position.marks))
    scene.mark([point], marks);
  const tried = step ? line.moves.slice(0, step) : position.tried;
  scene
    .number(tried.length > MOST_NUMBERED ? [] : tried)
    .mark(position.last?.slice(1) ?? [], { last: true });

  const asked = tab === "ask" && question ? (answer?.stones ?? question.points) : [];
  scene.mark(
    asked.filter((point) => scene.get(point)?.stone),
    { chosen: true },
  );
  if (moment) markMoment(scene, moment, step > 0);
  if (tab === "score" && score) markScore(scene, score);

  const isTried = position.node !== position.inGame;
  const index = position.line.indexOf(position.node);
  const fight =
    asked.length && !state.isPairing ? [...asked, ...tried.map(([, point]) => point)] : [];
  return {
    grid,
    scene,
    strings,
    turn: tab === "set up" ? tool : turn,
    fight: moment ? fightOf(moment, tried) : fight,
    place: `${game.id} ${position.node}`,
    caption: caption(),
    index: index < 0 ? position.line.indexOf(position.inGame) : index,
    length: position.line.length - 1,
    canLeave: isTried && tab !== "set up",
    canGoBack: position.previous !== null,
    canGoOn: position.next !== null,
  };
}

/** Of the moments that are on the slider's line. */
export function markers() {
  const [{ line }, { moments = [], nodes }] = [state.position, state.review];
  const shareOf = (move) => line.indexOf(nodes[move]) / (line.length - 1);
  return moments
    .map(({ move }) => ({ move, share: shareOf(move) }))
    .filter(({ share }) => share > 0);
}
