// All that the page shows. The server has the game and its review, and the tab's storage the rest.

const FRESH = {
  position: null,
  turn: "b",
  tab: "ask",
  tool: "b", // the stones being set up
  turns: {}, // by node, where the user has changed whose turn it is
  question: null, // the `points` asked about, and their `strings` as they were then
  waiting: null, // a question whose stones are not on the board
  isPairing: false, // the next group picked joins the question
  answer: null, // the server's, with the `node`, the `seconds` allowed and those that it `took`
  thinking: 0, // the seconds that the reading under way may take
  isReplying: false,
  reply: "",
  line: null, // the `name`, `moves` and `nodes` of an answer's or a moment's line, if one is shown
  moment: null,
  overview: null,
  score: null,
};

export const state = { ...FRESH, game: null, review: {} };
export const changes = new EventTarget();

/** How many moves of the line are on the board. */
export const lineStep = () => state.line?.nodes.indexOf(state.position.node) ?? 0;
export const shownMoment = () => (state.tab === "review" ? state.moment : null);

export function update(values) {
  Object.assign(state, values);
  const { review, ...kept } = state;
  keep("state", kept);
  changes.dispatchEvent(new Event("change"));
}

/** Takes up this game where the tab left it, or else afresh. */
export function begin(game) {
  const kept = recall("state");
  Object.assign(state, FRESH, kept?.game?.id === game.id && kept, { game, review: {} });
}

// A browser may refuse storage. The page then works as before, but forgets on a reload.
export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}
