// Requests to the server, and what it refuses.

import { $ } from "drawing/dom.js";
import { state } from "server/state.js";

const token = new URLSearchParams(location.search).get("token");
const readings = new Map(); // by route, the controller of the one under way
let queue = Promise.resolve();
let waiting = 0;

export class Refusal extends Error {}

export async function request(route, options = {}, query = {}) {
  const address = `/${route}?${new URLSearchParams({ ...query, token })}`;
  const response = await fetch(address, options).catch(cutOff);
  const text = await response.text().catch(cutOff);
  if (!response.ok) throw new Refusal(text);
  return JSON.parse(text);
}

function cutOff(error) {
  throw error.name === "AbortError"
    ? error
    : new Refusal("goeval serve has stopped, or cannot be reached");
}

/** About the position shown, unless the `fields` name another. */
export function call(route, fields = {}, signal = null) {
  const body = JSON.stringify({
    game: state.game.id,
    node: state.position?.node,
    turn: state.turn,
    ...fields,
  });
  return request(route, { method: "POST", body, signal });
}

/** Hanging up is what stops the server's search. */
export function cancel(...routes) {
  for (const route of routes) readings.get(route)?.abort();
}

/** Runs `work` in place of the route's last. It gets a `call` that throws once it is replaced. */
export async function reading(route, work) {
  cancel(route);
  const controller = new AbortController();
  readings.set(route, controller);
  const read = async (fields) => {
    const found = await call(route, fields, controller.signal);
    controller.signal.throwIfAborted();
    return found;
  };
  await work(read).catch(complain);
}

/** Steps and moves are done in the order of the clicks, each from where the last one led. */
export function inTurn(action) {
  $("#problem").hidden = true;
  $("#board").setAttribute("aria-busy", ++waiting > 0);
  queue = queue
    .then(action)
    .catch(complain)
    .finally(() => $("#board").setAttribute("aria-busy", --waiting > 0));
}

export function complain(error) {
  if (error.name === "AbortError") return;
  Object.assign($("#problem"), { textContent: error.message, hidden: false });
  if (!(error instanceof Refusal)) reportError(error);
}
