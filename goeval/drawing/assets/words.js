// Moves and strings in a player's words.

export const NAMES = { b: "Black", w: "White" };
export const opponent = (colour) => (colour === "b" ? "w" : "b");
export const spell = ([colour, point]) => `${NAMES[colour]} ${point === "PASS" ? "passes" : point}`;
const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export function leadText(lead) {
  const points = Math.round(Math.abs(lead));
  return points ? `${lead > 0 ? "B" : "W"}+${points}` : "even";
}

/** A heading, then sentences. `resists` is how many moves a capture takes against resistance. */
export function describe(
  point,
  { colour, stones, liberties, entropy, moves, exact, status, resists },
) {
  const [owner, other] = [NAMES[colour], NAMES[opponent(colour)]];
  const about = exact ? "" : "about ";
  const lines = [
    `${owner} ${point}${status ? `: ${status.label}` : ""}`,
    ...(status ? [status.reason] : []),
    `${count(stones.length, "stone")}, ${count(liberties.length, "liberty", "liberties")}.`,
  ];
  if (entropy === null) return [...lines, `Entropy ∞: ${other} can never capture it.`];
  const fight = resists ? ` If ${owner} fights back, about ${resists}.` : "";
  return [
    ...lines,
    `If ${owner} never answers, ${other} needs ${about}${count(moves, "move")} to capture.${fight}`,
    `Entropy ${about}${entropy.toFixed(2)}: 0 is atari, and higher is harder to capture.`,
  ];
}
