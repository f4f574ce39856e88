/** Drawings of a piece and of its route. They measure in cells, from the corner of the piece's first cell. */

import { waypoints } from "./moves.js";

/** @import { Direction, Offset } from "./rules.js" */

const SVG = "http://www.w3.org/2000/svg";
/** The core of a piece keeps this far from its edge. A stroke with round corners fills it out. */
const CORE = 0.17;
/** How far an arrow's head reaches back, and to each side. */
const BARB = 0.13;

/** @param {Record<string, string>} paths The outline of each layer, by its class, from the bottom up. */
function figure(paths) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 1 1");
  svg.setAttribute("aria-hidden", "true");
  for (const [name, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", outline);
  }
  return svg;
}

/**
 * Overlapping boxes: one for each cell, for each two that touch, and for each square of four.
 * @param {Offset[]} shape
 */
function core(shape) {
  const filled = new Set(shape.map(String));
  const boxes = shape.flatMap(([row, column]) =>
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ].flatMap(([down, across]) => {
      const corners = [
        [row + down, column],
        [row, column + across],
        [row + down, column + across],
      ];
      if (!corners.every((corner) => filled.has(String(corner)))) return [];
      const [height, width] = [down, across].map((more) => more + 1 - 2 * CORE);
      return `M${column + CORE} ${row + CORE}h${width}v${height}h${-width}z`;
    }),
  );
  return boxes.join("");
}

/**
 * Where a label goes: the middle of a rectangle, or else the cell nearest to the middle.
 * @param {Offset[]} shape
 * @returns {Offset}
 */
export function heart(shape) {
  const [rows, columns] = [0, 1].map((axis) => new Set(shape.map((offset) => offset[axis])).size);
  const [row, column] = [0, 1].map(
    (axis) => shape.reduce((sum, offset) => sum + offset[axis], 0) / shape.length,
  );
  if (rows * columns === shape.length) return [row, column];
  /** @param {Offset} offset */
  const gap = (offset) => Math.hypot(offset[0] - row, offset[1] - column);
  return shape.reduce((a, b) => (gap(b) < gap(a) ? b : a));
}

/** @param {Offset[]} shape */
export function pieceFigure(shape) {
  const outline = core(shape);
  return figure({ rim: outline, side: outline, face: outline });
}

/**
 * A piece's shadow at the end of its path, and an arrow along the path.
 * @param {Offset[]} shape
 * @param {Direction[]} path
 */
export function routeFigure(shape, path) {
  const offsets = waypoints(path);
  const [rows, columns] = offsets[path.length];
  const [row, column] = heart(shape);
  const points = offsets.map((offset) => [column + 0.5 + offset[1], row + 0.5 + offset[0]]);
  const [[x, y], before] = [points[path.length], points[path.length - 1]];
  const [backX, backY] = [(before[0] - x) * BARB, (before[1] - y) * BARB];
  // The arrow sets out clear of the label.
  points[0] = points[0].map((start, axis) => start + (points[1][axis] - start) * 0.35);
  const head = [
    [x + backX - backY, y + backY + backX],
    [x, y],
    [x + backX + backY, y + backY - backX],
  ];
  return figure({
    shadow: core(shape.map((offset) => [offset[0] + rows, offset[1] + columns])),
    arrow: `M${points.join("L")}M${head.join("L")}`,
  });
}
