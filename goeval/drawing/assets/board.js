// The board of every page. It knows no rules: it draws a scene, and says which point was picked.

import { add } from "drawing/dom.js";
import { STEP } from "drawing/grid.js";
import { drawHalo, drawPoint } from "drawing/marks.js";

const DOUBLE_TAP = { ms: 500, pixels: 24 };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The marks on each point: `stone` ("b" or "w"), `label`, `option` ("better" or "played"), `status`,
 * `heat` (a band) and `owner` (1 to -1); and as flags `triangle`, `square`, `circle`, `cross`,
 * `last`, `chosen` and `liberty`.
 */
export class Scene extends Map {
  mark(points, marks) {
    for (const point of points) this.set(point, { ...this.get(point), ...marks });
    return this;
  }

  /** Numbers the stones that these [colour, point] moves have left on the board. */
  number(moves) {
    moves.forEach(([colour, point], i) => {
      if (this.get(point)?.stone === colour) this.mark([point], { label: i + 1 });
    });
    return this;
  }
}

export class Board {
  #targets = new Map();
  #drawn = new Map();
  #layout = "";
  #shown;
  #tap = null;

  /** `pick` gets a point and the event. `hover` gets the point under the mouse, or null. */
  constructor(frame, { pick, hover = () => {} }) {
    this.frame = frame;
    this.svg = add(frame, "svg", { role: "group", "aria-label": "Go board" });
    this.layers = {};
    for (const name of ["wood", "halos", "stones", "points"]) {
      this.layers[name] = add(this.svg, "g", { class: name });
    }

    const { points } = this.layers;
    const pointOf = (event) => event.target.dataset.point ?? null;
    const isMouse = (event) => event.pointerType === "mouse";
    points.addEventListener(
      "click",
      (event) => this.#isRepeat(event) || pick(pointOf(event), event),
    );
    this.svg.addEventListener("pointermove", (event) => isMouse(event) && hover(pointOf(event)));
    this.svg.addEventListener("pointerleave", (event) => isMouse(event) && hover(null));
    // A click leaves the focus alone, so that the arrow keys go on stepping through the moves.
    points.addEventListener("mousedown", (event) => event.preventDefault());
    points.addEventListener("keydown", (event) => this.#press(event, pick));
    new ResizeObserver(() => this.#shown && this.show(...this.#shown)).observe(frame);
  }

  /** With a `turn`, the mouse shows a stone of that colour on an empty point. */
  show(grid, scene, window = grid.whole, turn = "") {
    this.#shown = [grid, scene, window, turn];
    this.#layOut(grid, window);
    this.svg.dataset.turn = turn;
    const { halos, stones } = this.layers;
    // Drawing only what has changed keeps a click quick on a full board.
    for (const [point, target] of this.#targets) {
      const marks = scene.get(point) ?? {};
      const [drawn, key] = [this.#drawn.get(point), JSON.stringify(marks)];
      if (drawn?.key === key) continue;
      for (const group of drawn?.groups ?? []) group.remove();
      const groups = scene.has(point) ? [add(halos, "g"), add(stones, "g")] : [];
      if (groups.length) {
        drawHalo(groups[0], grid.at(point), marks);
        drawPoint(groups[1], grid.at(point), point, marks);
      }
      this.#drawn.set(point, { key, groups });
      target.classList.toggle("empty", !marks.stone);
      target.setAttribute(
        "aria-label",
        point + ({ b: ", black", w: ", white" }[marks.stone] ?? ""),
      );
    }
  }

  /** On the screen, for those of the points that are shown. */
  boxes(points) {
    return points.flatMap((point) => this.#targets.get(point)?.getBoundingClientRect() ?? []);
  }

  #layOut(grid, window) {
    const pixels = this.frame.clientWidth;
    const layout = JSON.stringify([grid.whole, window, pixels]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    const { wood, points } = this.layers;
    const focused = points.contains(document.activeElement) && document.activeElement.dataset.point;
    for (const layer of Object.values(this.layers)) layer.replaceChildren();
    this.#drawn.clear();
    this.svg.setAttribute("viewBox", grid.draw(wood, window, pixels));
    this.#targets.clear();
    for (const point of grid.points(window)) {
      const { x, y } = grid.at(point);
      const square = { x: x - STEP / 2, y: y - STEP / 2, width: STEP, height: STEP, rx: 14 };
      const tabindex = this.#targets.size ? -1 : 0; // one is in the tab order, and arrows move on
      const role = { class: "point", role: "button", tabindex, "data-point": point };
      this.#targets.set(point, add(points, "rect", { ...square, ...role }));
    }
    this.#targets.get(focused)?.focus({ preventScroll: true });
  }

  /** The second half of a double tap, if the first has made the board zoom or move under it. */
  #isRepeat({ timeStamp, clientX: x, clientY: y }) {
    const [last, view] = [this.#tap, this.#layout + this.svg.getBoundingClientRect().top];
    this.#tap = { timeStamp, x, y, view };
    if (!last || last.view === view) return false;
    const distance = Math.hypot(x - last.x, y - last.y);
    return timeStamp - last.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
  }

  #press(event, pick) {
    const [grid] = this.#shown;
    const { point } = event.target.dataset;
    const [way, [row, column]] = [ARROWS[event.key], grid.indices(point)];
    if (way) this.#targets.get(grid.name(row + way[0], column + way[1]))?.focus();
    else if (event.key === "Enter" || event.key === " ") pick(point, event);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
