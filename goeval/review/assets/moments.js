// A moment on the board and on its card. It has a `move`, `stones`, and two `lines` of moves.

import { $, all } from "drawing/dom.js";
import { reveal } from "drawing/viewer.js";
import { spell } from "drawing/words.js";

const firstMove = (moment, line) => moment.lines[line][0][1];

/** The line that starts at this point, if one does. */
export const lineFrom = (moment, point) =>
  ["better", "played"].find((line) => firstMove(moment, line) === point);

/** The points to zoom to: the stones, and what has been `tried` of a line, or else the ! and ?. */
export function fightOf(moment, tried) {
  const moves = tried.length ? tried : Object.values(moment.lines).map(([first]) => first);
  return [...moment.stones, ...moves.map(([, point]) => point)];
}

/** Triangles on the stones at stake, and unless a line is under way, the ! and the ?. */
export function markMoment(scene, moment, isInLine) {
  scene.mark(
    moment.stones.filter((point) => scene.get(point)?.stone),
    { triangle: true },
  );
  for (const line of isInLine ? [] : ["played", "better"])
    scene.mark([firstMove(moment, line)], { option: line });
}

export function stepCaption(moment, line, step) {
  if (!step) return `Before move ${moment.move}`;
  const moves = moment.lines[line];
  const name = line === "better" ? "Better" : step > 1 ? "Refutation" : "Played";
  return `${name}, ${step} of ${moves.length}: ${spell(moves[step - 1])}`;
}

/** Opens the moment's card and no other, and marks the step that is shown. */
export function showCard(moment, line, step) {
  for (const card of all(".moment")) {
    const isOpen = card.id === `moment-${moment?.move}`;
    card.classList.toggle("open", isOpen);
    card.classList.toggle("shut", !isOpen);
    $(".head", card).setAttribute("aria-expanded", isOpen);
    for (const button of all("[data-step]", card)) {
      const isShown =
        button.closest("[data-line]").dataset.line === line && Number(button.dataset.step) === step;
      button.setAttribute("aria-current", isOpen && isShown);
    }
  }
}

export const revealCard = (moment) => moment && reveal($(`#moment-${moment.move}`));
