// A game against goeval. The server keeps it, and says what stage it is at.

import { call, inTurn, reading } from "server/api.js";
import { goTo } from "server/moving.js";
import { startReview } from "server/reviewing.js";
import { state, update } from "server/state.js";

const SECONDS = 5; // at most, for a move or the count

async function show(sparring) {
  const isHere = state.tab === "play";
  state.game = { ...state.game, sparring };
  if (isHere) await goTo(sparring.node);
  else update({});
  if (sparring.stage === "waiting") awaitPartner();
}

export const resume = () => state.game.sparring && show(state.game.sparring);

/** `move` is a vertex, or PASS, BACK or RESIGN. */
export const spar = async (move) => show(await call("spar", { move }));

/** On an earlier position, a click only leads back to the present one. */
export function sparAt(point) {
  const { node, stage } = state.game.sparring;
  if (state.position.node !== node) return goTo(node);
  return stage === "playing" && spar(point);
}

export function awaitPartner() {
  reading("partner", async (read) => {
    await read({ seconds: SECONDS });
    inTurn(() => spar(null)); // the user may have taken a move back meanwhile
  });
}

export async function reviewSparring() {
  await goTo(state.game.sparring.node, { tab: "review" });
  await startReview();
}
