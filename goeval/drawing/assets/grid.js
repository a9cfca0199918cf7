// Where the points are. A point is a vertex such as "D4", and a window is the part that is shown:
// `top` and `left` are its first row and column, and `bottom` and `right` are one past its last.

import { add, clamp } from "drawing/dom.js";

export const STEP = 40; // as in svg.py, whose symbols are placed here
const FONT = 15;
const LEAST_FONT = 11; // pixels
const SURROUNDINGS = 2; // lines
const SMALLEST_WINDOW = 9;

const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => start + i);

export class Grid {
  constructor({ letters, rows, stars }) {
    Object.assign(this, { letters, rows, stars, columns: letters.length });
    this.whole = { top: 0, left: 0, bottom: rows, right: this.columns };
  }

  name(row, column) {
    return `${this.letters[column]}${this.rows - row}`;
  }

  indices(point) {
    return [this.rows - Number(point.slice(1)), this.letters.indexOf(point[0])];
  }

  at(point) {
    const [row, column] = this.indices(point);
    return { x: STEP * column, y: STEP * row };
  }

  points({ top, left, bottom, right } = this.whole) {
    return range(top, bottom).flatMap((row) => range(left, right).map((c) => this.name(row, c)));
  }

  /** A square window that holds these points. */
  around(points) {
    const places = points.filter((point) => point !== "PASS").map((point) => this.indices(point));
    if (!places.length) return this.whole;
    const spans = [this.rows, this.columns].map((size, axis) => {
      const lines = places.map((place) => place[axis]);
      const start = Math.max(Math.min(...lines) - SURROUNDINGS, 0);
      return { size, start, length: Math.min(Math.max(...lines) + SURROUNDINGS + 1, size) - start };
    });
    const side = Math.max(SMALLEST_WINDOW, ...spans.map(({ length }) => length));
    const [[top, bottom], [left, right]] = spans.map(({ size, start, length }) => {
      const first = clamp(start - Math.floor((side - length) / 2), 0, size - side);
      return [first, Math.min(first + side, size)];
    });
    return { top, left, bottom, right };
  }

  /** Draws the empty board so that its coordinates can be read at this width. Gives the viewBox. */
  draw(layer, window, pixels) {
    const [across, down] = [window.right - window.left, window.bottom - window.top];
    const room = Math.max(pixels - 2 * LEAST_FONT, 100);
    const font = Math.max(FONT, (LEAST_FONT * STEP * Math.max(across, down)) / room);
    // A cramped board has coordinates on two sides only.
    const [near, far] = font > FONT ? [1.5 * font, 0.3 * font] : [2 * font, 2 * font];
    const box = {
      x: STEP * (window.left - 0.5) - near,
      y: STEP * (window.top - 0.5) - near,
      width: STEP * across + near + far,
      height: STEP * down + near + far,
    };
    add(layer, "rect", { ...box, rx: font * 0.6, fill: "url(#go-wood)" });
    this.#drawLines(layer, window);
    const text = add(layer, "g", { class: "coordinates", "font-size": font });
    const write = (words, x, y) => add(text, "text", { x, y, dy: ".35em" }, words);
    const ends = (start, length) =>
      [start + near / 2, start + length - far / 2].slice(0, far < near ? 1 : 2);
    for (const column of range(window.left, window.right)) {
      for (const y of ends(box.y, box.height)) write(this.letters[column], STEP * column, y);
    }
    for (const row of range(window.top, window.bottom)) {
      for (const x of ends(box.x, box.width)) write(this.rows - row, x, STEP * row);
    }
    return Object.values(box).join(" ");
  }

  // Where the board goes on beyond the window, so do its lines, for half a step.
  #drawLines(layer, { top, left, bottom, right }) {
    const reach = (line, size) => STEP * clamp(line - 0.5, 0, size - 1);
    const line = (d, i, size) =>
      add(layer, "path", { d, class: i % (size - 1) ? "grid" : "grid edge" });
    const { rows, columns } = this;
    for (const row of range(top, bottom)) {
      line(`M${reach(left, columns)} ${STEP * row}H${reach(right, columns)}`, row, rows);
    }
    for (const column of range(left, right)) {
      line(`M${STEP * column} ${reach(top, rows)}V${reach(bottom, rows)}`, column, columns);
    }
    for (const [row, column] of this.stars) {
      const isShown = top <= row && row < bottom && left <= column && column < right;
      if (isShown) add(layer, "circle", { cx: STEP * column, cy: STEP * row, r: 4 });
    }
  }
}
