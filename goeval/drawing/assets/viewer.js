// A board to step through: the slider and keys, the zoom, and the tooltip. See viewer.html.

import { Board, Scene } from "drawing/board.js";
import { $, add, all, clamp, onClick } from "drawing/dom.js";
import { describe } from "drawing/words.js";

const CRAMPED = 24; // pixels between lines; with fewer, a fight is zoomed to unasked

export const isOn = (layer) => Boolean($(`[data-layer=${layer}]`)?.checked);

/** The stones of these strings, with the layers that are on. `isWanted` can keep a string plain. */
export function sceneOf(strings, isWanted = () => true) {
  const scene = new Scene();
  for (const string of strings) {
    const marks = { stone: string.colour };
    if (isOn("entropy") && isWanted(string)) marks.heat = string.band;
    if (isOn("status") && isWanted(string)) marks.status = string.status?.fate;
    scene.mark(string.stones, marks);
  }
  return scene;
}

export class Viewer {
  #view;
  #markers;
  #pointed = null;
  #zoom = null; // until the user chooses

  /** Without a `pick` that returns true, picking a stone shows its tooltip. */
  constructor({ step, seek, leave, open, pick, redraw }) {
    this.board = new Board($("#board"), {
      hover: (point) => this.#pointAt(point),
      pick: (point, event) => {
        const isAgain = event.pointerType !== "mouse" && point === this.#pointed;
        this.#pointAt(pick(point, event) || isAgain ? null : point);
      },
    });
    const keys = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => seek(0),
      End: () => seek(this.#view.length),
      Escape: leave,
    };
    document.addEventListener("keydown", (event) => {
      const isTaken =
        event.target.closest("dialog, [type=number]") ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey;
      if (isTaken || !keys[event.key] || !this.#view) return;
      event.preventDefault();
      event.target.closest("select")?.blur(); // Firefox would change it all the same
      keys[event.key]();
    });
    onClick("#back", keys.ArrowLeft);
    onClick("#forward", keys.ArrowRight);
    onClick("#leave", leave);
    $("#markers").addEventListener("click", (event) => open(Number(markerAt(event).dataset.move)));
    onClick("#zoom", () => {
      this.#zoom = !this.#isZoomed();
      this.#draw();
    });
    $("#slider").addEventListener("input", ({ target }) => seek(Number(target.value)));
    for (const layer of all("[data-layer]")) layer.addEventListener("change", redraw);
    addEventListener("resize", () => this.#view && this.#draw());
  }

  /**
   * The board gets `grid`, `scene` and `turn`, and the tooltip `strings`. `fight` has the points to
   * zoom to, and `place` tells one position from another. The rest is for the controls.
   */
  show(view) {
    if (view.place !== this.#view?.place) this.#pointed = null;
    this.#view = view;
    $("#controls").inert = false;
    Object.assign($("#slider"), { max: view.length, value: view.index });
    $("#where").textContent = view.caption;
    $("#leave").hidden = !view.canLeave;
    $("#back").disabled = !view.canGoBack;
    $("#forward").disabled = !view.canGoOn;
    this.#draw();
  }

  /** Over the slider, a button for each moment: its `move`, and its `share` of the way along. */
  setMarkers(markers) {
    if (JSON.stringify(markers) === this.#markers) return;
    this.#markers = JSON.stringify(markers);
    $("#markers").replaceChildren();
    for (const { move, share } of markers) {
      const name = { title: `Move ${move}`, "aria-label": `The moment at move ${move}` };
      add($("#markers"), "button", { ...name, "data-move": move, style: `--at: ${share}` });
    }
  }

  #isZoomed() {
    const { grid, fight } = this.#view;
    const isCramped = this.board.frame.clientWidth / Math.max(grid.rows, grid.columns) < CRAMPED;
    return this.#zoom ?? (isCramped && fight.length > 0);
  }

  #pointAt(point) {
    if (point === this.#pointed || !this.#view) return;
    const hadTip = !$("#tip").hidden;
    this.#pointed = point;
    if (hadTip || this.#view.scene.get(point)?.stone) this.#draw();
  }

  #draw() {
    const { grid, strings, fight, turn } = this.#view;
    const scene = new Scene(this.#view.scene);
    const string = strings.find(({ stones }) => stones.includes(this.#pointed));
    if (string)
      scene.mark(string.stones, { chosen: true }).mark(string.liberties, { liberty: true });
    const latest = [...scene].filter(([, marks]) => marks.last || marks.option === "better");
    const centre = fight.length ? fight : latest.map(([point]) => point);
    const window = this.#isZoomed() ? grid.around(centre) : grid.whole;
    $("#zoom").setAttribute("aria-pressed", this.#isZoomed());
    this.board.show(grid, scene, window, turn);
    $("#tip").hidden = !string;
    if (string) this.#drawTip(string);
  }

  // Above or below the string and its liberties, on whichever side has more room.
  #drawTip(string) {
    const tip = $("#tip");
    tip.replaceChildren();
    for (const line of describe(this.#pointed, string)) add(tip, "p", {}, line);
    const boxes = this.board.boxes([...string.stones, ...string.liberties]);
    const [top, bottom] = [
      Math.min(...boxes.map((b) => b.top)),
      Math.max(...boxes.map((b) => b.bottom)),
    ];
    const { clientWidth, clientHeight } = document.documentElement;
    const y = top > clientHeight - bottom ? top - tip.offsetHeight - 6 : bottom + 6;
    const x = (this.board.boxes([this.#pointed])[0]?.left ?? 0) - tip.offsetWidth / 2;
    tip.style.top = `${clamp(y, 4, clientHeight - tip.offsetHeight - 4)}px`;
    tip.style.left = `${clamp(x, 4, clientWidth - tip.offsetWidth - 4)}px`;
  }
}

/** Markers overlap, so a click is for the nearest, and not for the one on top. */
function markerAt({ target, clientX, detail }) {
  const distance = (marker) => {
    const { left, right } = marker.getBoundingClientRect();
    return Math.abs((left + right) / 2 - clientX);
  };
  return detail ? all("#markers button").sort((a, b) => distance(a) - distance(b))[0] : target;
}

/** Scrolls no further than it must. A card too tall for the room shows its top. */
export function reveal(card) {
  card.scrollIntoView({ block: "nearest" });
  card.firstElementChild.scrollIntoView({ block: "nearest" });
}
