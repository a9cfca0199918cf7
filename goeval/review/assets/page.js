// The offline review page.

import { all, clamp, onClick, pageData } from "drawing/dom.js";
import { Grid, STEP } from "drawing/grid.js";
import { sceneOf, Viewer } from "drawing/viewer.js";
import { spell } from "drawing/words.js";
import { groupsChart, leadChart, stateAt } from "review/chart.js";
import {
  fightOf,
  lineFrom,
  markMoment,
  revealCard,
  showCard,
  stepCaption,
} from "review/moments.js";

const NEAR = 3 * STEP;
const data = pageData();
const grid = new Grid(data.grid);
const lastMove = data.moves.length;
const momentAt = (move) => data.moments.find((moment) => moment.move === move);

// With a `line` of the `moment`, the board shows `step` moves of it in place of the game's `move`.
let view = { move: lastMove };

function show(next, { mayScroll = true } = {}) {
  const isAnother = next.moment !== view.moment;
  view = next;
  history.replaceState(
    null,
    "",
    `#${[`${view.move}`, view.line, view.step].filter(Boolean).join("-")}`,
  );
  draw();
  if (isAnother && mayScroll) revealCard(view.moment);
}

function go(wanted, { group, ...options } = {}) {
  const move = clamp(wanted, 0, lastMove);
  show({ move, moment: group ? undefined : momentAt(move), group }, options);
}

function enter(moment, line = "better", step = 0, options = {}) {
  show({ move: moment.move, moment, line, step }, options);
}

function open(move) {
  enter(momentAt(move));
  revealCard(view.moment);
}

// A moment is one walk: the better line, the move played with its refutation, and on with the game.
function advance(by) {
  const { move, moment, line, step } = view;
  if (!line) return go(move + by);
  if (!step) revealCard(moment);
  const steps = (name) => moment.lines[name].map((_, i) => [name, i + 1]);
  const walk = [["better", 0], ...steps("better"), ...steps("played")];
  const next = walk[walk.findIndex(([name, number]) => name === line && number === step) + by];
  return next ? enter(moment, ...next) : go(by > 0 ? move : move - 2);
}

function stringsShown() {
  const { move, moment, line, step } = view;
  const numbers = step ? moment.positions[line][step - 1] : data.game[line ? move - 1 : move];
  const strings = [];
  for (let i = 0; i < numbers.length; i += 2) {
    strings.push({ ...data.strings[numbers[i]], status: data.statuses[numbers[i + 1]] });
  }
  for (const { point, history } of step ? [] : data.groups) {
    const string = strings.find(({ stones }) => stones.includes(point));
    if (string) string.resists = stateAt(history, line ? move - 1 : move)?.resists;
  }
  return strings;
}

function isNear(stones, others) {
  const places = others.map((point) => grid.at(point));
  return stones.some((stone) => {
    const { x, y } = grid.at(stone);
    return places.some((place) => Math.hypot(place.x - x, place.y - y) < NEAR);
  });
}

function draw() {
  const { move, moment, line, step } = view;
  const strings = stringsShown();
  // In a moment, marks far from its fight would only distract.
  const scene = sceneOf(strings, ({ stones }) => !line || isNear(stones, moment.stones));
  const named = strings.find(({ stones }) => stones.includes(view.group));
  if (named) scene.mark(named.stones, { triangle: true });
  const tried = step ? moment.lines[line].slice(0, step) : [];
  const last = tried.at(-1) ?? (line ? null : data.moves[move - 1]);
  scene.number(tried).mark(last ? [last[1]] : [], { last: true });
  if (moment) markMoment(scene, moment, step > 0);
  const inGame = move ? `Move ${move} of ${lastMove}: ${spell(data.moves[move - 1])}` : "The start";
  viewer.show({
    grid,
    scene,
    strings,
    fight: line ? fightOf(moment, tried) : [],
    place: [move, line, step].join(),
    caption: line ? stepCaption(moment, line, step) : inGame,
    index: move,
    length: lastMove,
    canLeave: Boolean(line),
    canGoBack: move > 0,
    canGoOn: Boolean(line) || move < lastMove,
  });
  showCard(moment, line, step);
  for (const follow of charts) follow(line ? move - 1 : move, step > 0);
  data.groups.forEach(({ point }, i) => {
    all("#groups .track")[i].classList.toggle("at-stake", Boolean(moment?.stones.includes(point)));
  });
}

function pick(point) {
  const line = view.moment && !view.step && lineFrom(view.moment, point);
  if (line) enter(view.moment, line, 1);
  return Boolean(line);
}

const viewer = new Viewer({
  step: advance,
  seek: go,
  open,
  leave: () => go(view.move),
  pick,
  redraw: draw,
});
const seekOnChart = (move) => go(move, { mayScroll: false }); // it would leave the finger behind
const charts = [
  leadChart(data.lead, seekOnChart),
  groupsChart(data.groups, lastMove + 1, seekOnChart),
];
viewer.setMarkers(data.moments.map(({ move }) => ({ move, share: move / lastMove })));
onClick("[data-moment]", ({ dataset }) => open(Number(dataset.moment)));
onClick("[data-seek]", ({ dataset }) => go(Number(dataset.seek), { group: dataset.group }));
onClick("[data-step]", (button) => {
  enter(view.moment, button.closest("[data-line]").dataset.line, Number(button.dataset.step));
});

// The address holds the place, so that a reload or a link comes back to it.
const [, move, line, step = 0] =
  /^#(\d+)(?:-(better|played)(?:-(\d+))?)?$/.exec(location.hash) ?? [];
const linked = momentAt(Number(move));
if (line && linked) enter(linked, line, Math.min(step, linked.lines[line].length));
else if (move) go(Number(move));
else if (data.moments.length) enter(data.moments[0], "better", 0, { mayScroll: false });
else draw();
