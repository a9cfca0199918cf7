// The charts, on which each position of the game is one unit wide.

import { $, add, all, clamp } from "drawing/dom.js";
import { leadText } from "drawing/words.js";

const TOP = 12; // entropy; anything higher is drawn at the top
const SLACK = 8; // pixels that a finger may move before it has a direction

export const stateAt = (history, move) => history.findLast((state) => state.move <= move);

/** A mouse seeks at once. A finger seeks by a tap or sideways, and otherwise scrolls the page. */
function seekOn(plot, positions, seek) {
  let start = null;
  let isDragging = false;
  const follow = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(clamp(Math.floor(((clientX - left) / width) * positions), 0, positions - 1));
  };
  plot.setAttribute("viewBox", `0 0 ${positions} 1`);
  plot.addEventListener("pointerdown", (event) => {
    start = event;
    isDragging = event.pointerType === "mouse";
    plot.setPointerCapture(event.pointerId);
    if (isDragging) follow(event);
  });
  plot.addEventListener("pointermove", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY].map(
      Math.abs,
    );
    isDragging ||= across > Math.max(SLACK, down);
    if (isDragging) follow(event);
  });
  plot.addEventListener("pointerup", (event) => {
    if (start && !isDragging && Math.abs(event.clientY - start.clientY) <= SLACK) follow(event);
  });
  plot.addEventListener("lostpointercapture", () => {
    start = null;
  });
}

/** Gives a function to call with the move shown, and whether the board has left the game there. */
function follower(chart, rows) {
  const cursors = rows.map(({ plot }) => add(plot, "path", { class: "cursor" }));
  return (move, isPaused) => {
    chart.classList.toggle("paused", isPaused);
    rows.forEach(({ plot, words }, i) => {
      cursors[i].setAttribute("d", `M${move + 0.5} -.05V1.05`);
      plot.nextElementSibling.textContent = isPaused ? "" : words(move);
    });
  };
}

export function leadChart(lead, seek) {
  const plot = $("#lead svg");
  const widest = Math.max(10, ...lead.map(Math.abs));
  const curve = (limit) =>
    lead.map((points, move) => `L${move + 0.5} ${0.5 - limit(points) / widest / 2}`).join("");
  add(plot, "rect", { width: lead.length, height: 1, fill: "#8883" });
  add(plot, "path", { class: "black", d: `M0 .5${curve((points) => Math.max(points, 0))}V.5Z` });
  add(plot, "path", { class: "white", d: `M0 .5${curve((points) => Math.min(points, 0))}V.5Z` });
  add(plot, "path", { class: "curve", d: `M0 .5H${lead.length}M0 .5${curve((points) => points)}` });
  seekOn(plot, lead.length, seek);
  return follower($("#lead"), [{ plot, words: (move) => leadText(lead[move]) }]);
}

export function groupsChart(groups, positions, seek) {
  if (!groups.length) return () => {};
  const rows = all("#groups svg").map((plot, i) => {
    const { history } = groups[i];
    drawHistory(plot, history, positions);
    seekOn(plot, positions, seek);
    return { plot, words: (move) => stateWords(stateAt(history, move)) };
  });
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((moves) => positions / moves <= 6);
  for (let move = 0; move < positions; move += every) {
    add($("#ticks"), "span", { style: `left: ${(100 * (move + 0.5)) / positions}%` }, move);
  }
  return follower($("#groups"), rows);
}

const stateWords = (state) => (state ? `${state.isEstimate ? "~" : ""}${state.status}` : "");

function drawHistory(plot, history, positions) {
  const areas = {};
  let curve = "";
  history.forEach(({ move, status, entropy }, i) => {
    if (status === "captured") return;
    const end = history[i + 1]?.move ?? positions;
    // A floor keeps the status of a string in atari in sight.
    const y = 0.8 * (1 - Math.min(entropy ?? TOP, TOP) / TOP);
    areas[status] = `${areas[status] ?? ""}M${move} 1V${y}H${end}V1Z`;
    curve += curve ? `V${y}H${end}` : `M${move} ${y}H${end}`;
  });
  for (const [status, d] of Object.entries(areas)) add(plot, "path", { class: status, d });
  add(plot, "path", { class: "curve", d: curve });
}
