/** A finished game as a link, which holds the whole game, or as a picture. */

import { h, saveFile } from "../../../web/core/dom.js";
import { date, number, signed, t } from "../../../web/core/i18n.js";
import { packed } from "../../../web/core/packing.js";
import { addressOf } from "../../../web/core/router.js";
import { button } from "../../../web/ui/controls.js";
import { copyText } from "../../../web/ui/copy.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted } from "../../../web/ui/layout.js";
import { changedKeys, presetOf } from "../presets.js";
import { sideName } from "../seating.js";
import { tricksAgainstBids } from "../sheets.js";
import { endingOf, verdict } from "../words.js";
import { sceneOf } from "./game.js";
import { correctionsAfter } from "./scores.js";

/** @import { PadGame } from "./game.js" */

const [WIDTH, MARGIN, FIRST_COLUMN, LINE, TOP] = [1080, 48, 90, 76, 400];
/** A phone's canvas cannot be much taller. The last lines are the ones shown. */
const MOST_LINES = 40;
const [PAPER, INK, FAINT, GOLD] = ["#fbf6e9", "#1f2a26", "#5d6b65", "#8a6414"];

/** @param {PadGame} game */
export function shareButtons(game) {
  const { started, names, hands, corrections } = game;
  const rules = Object.fromEntries(changedKeys(game.rules).map((key) => [key, game.rules[key]]));

  async function copyLink() {
    const link = addressOf(
      `/spades/scorepad/shared#${await packed({ started, names, rules, hands, corrections })}`,
    );
    await copyText(link, t("table.copied"));
  }

  async function savePicture() {
    /** @type {Blob} */
    const picture = await new Promise((done, fail) =>
      pictureOf(game).toBlob((blob) => (blob ? done : fail)(/** @type {Blob} */ (blob))),
    );
    const files = [new File([picture], "spades-score.png", { type: picture.type })];
    if (navigator.canShare?.({ files })) await navigator.share({ files });
    else saveFile(files[0].name, picture);
  }

  return [
    button([icon("copy"), t("scorepad.share.link")], copyLink),
    button([icon("download"), t("scorepad.share.picture")], savePicture),
  ];
}

/**
 * @param {PadGame} game
 * @returns {{head: string, cells: string[][]}[]} each cell a total and what led to it
 */
function linesOf(game) {
  const corrections = (/** @type {number} */ hands) =>
    correctionsAfter(game, hands).map(([{ side, points, note }, totals]) => ({
      head: "±",
      cells: totals.map((total, other) => [
        number(total),
        other === side ? dotted([signed(points), note]) : "",
      ]),
    }));
  const hands = game.scored.sheets.flatMap((sheet) => {
    const cells = sheet.sides.map(({ points }, side) => [
      number(sheet.scores[side]),
      dotted([signed(points), tricksAgainstBids(sheet, side)]),
    ]);
    return [{ head: String(sheet.number), cells }, ...corrections(sheet.number)];
  });
  return [...corrections(0), ...hands].slice(-MOST_LINES);
}

/** @param {PadGame} game */
function pictureOf(game) {
  const [scene, lines] = [sceneOf(game), linesOf(game)];
  const canvas = h("canvas", { width: WIDTH, height: TOP + LINE * lines.length + 2 * MARGIN });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const column = (WIDTH - 2 * MARGIN - FIRST_COLUMN) / scene.view.scores.length;
  const middle = (/** @type {number} */ side) => MARGIN + FIRST_COLUMN + column * (side + 0.5);

  /** @type {(text: string, x: number, y: number, size: number, colour: string, room?: number) => void} */
  const write = (text, x, y, size, colour, room = column - 16) => {
    Object.assign(pen, {
      font: `${colour === FAINT ? 500 : 700} ${size}px system-ui, sans-serif`,
      fillStyle: colour,
    });
    pen.fillText(text, x, y, room);
  };

  Object.assign(pen, { fillStyle: PAPER, textAlign: "center" }).fillRect(0, 0, canvas.width, canvas.height);
  const across = WIDTH - 2 * MARGIN;
  write(verdict(scene), WIDTH / 2, 110, 60, INK, across);
  write(endingOf(scene), WIDTH / 2, 168, 30, FAINT, across);
  scene.view.scores.forEach((score, side) => {
    const colour = side === scene.view.winner ? GOLD : INK;
    write(sideName(scene, side), middle(side), 262, 36, colour);
    write(number(score), middle(side), 360, 92, colour);
  });
  lines.forEach(({ head, cells }, place) => {
    const top = TOP + LINE * place;
    Object.assign(pen, { fillStyle: "#d9d1bb" }).fillRect(MARGIN, top, across, 2);
    write(head, MARGIN + FIRST_COLUMN / 2, top + 48, 28, FAINT);
    cells.forEach(([total, note], side) => {
      write(total, middle(side), top + 36, 32, INK);
      write(note, middle(side), top + 66, 24, FAINT);
    });
  });
  const rules = t("home.spades.rules", { name: t(`spades.preset.${presetOf(game.rules)}`) });
  write(
    dotted(["Cardhall", rules, game.started > 0 && date(game.started / 1000)]),
    WIDTH / 2,
    canvas.height - 36,
    26,
    FAINT,
    across,
  );
  return canvas;
}
