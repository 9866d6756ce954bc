import { number, t } from "../core/i18n.js";
import { markedName, translated } from "../ui/avatar.js";

/** @import { TableMessage } from "./types.js" */

/**
 * Bots are named by their seat, so that the talk of the table can tell them apart.
 * @param {{name: string | null, bot: string | null, guest?: boolean}} sitter
 * @param {number} seat
 */
export function sitterName(sitter, seat) {
  return sitter.bot ? t(`table.bot.${seat}`) : (translated(sitter).name ?? t("table.nameless"));
}

/**
 * A bot's level, or the rating of someone who has one.
 * @param {TableMessage["seats"][number]} sitter
 */
export function strengthOf({ bot, rating }) {
  if (bot) return t(`level.${bot}`);
  return rating === null ? undefined : t("table.rating", { rating: number(rating, 2) });
}

/**
 * @param {TableMessage} message
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  const { player } = seats[seat];
  const name = sitterName(seats[seat], seat);
  // One device passed round is one player in several seats.
  const shared = player && seats.filter((other) => other.player === player).length > 1;
  if (shared) return t("table.numbered", { number: seat + 1 });
  const namesakes = [...seats.keys()].filter((other) => sitterName(seats[other], other) === name);
  return namesakes.length > 1 ? `${name} ${namesakes.indexOf(seat) + 1}` : name;
}

/** @param {TableMessage} message */
export function peopleAt({ seats }) {
  return new Set(seats.filter((seat) => seat.kind === "person").map((seat) => seat.player)).size;
}

/**
 * The seat's name where there is room to say that it is a guest's.
 * @param {TableMessage} message
 * @param {number} seat
 */
export function fullSeatName(message, seat) {
  const { guest, bot } = message.seats[seat];
  return markedName({ name: seatName(message, seat), guest: guest && !bot });
}

/**
 * Of a seat at a waiting table, which may be open.
 * @param {TableMessage} message
 * @param {number} seat
 */
export function placeName(message, seat) {
  const { kind, kept_for: name } = message.seats[seat];
  return kind !== "open"
    ? seatName(message, seat)
    : name
      ? t("table.kept_for", { name })
      : t("table.open_seat");
}
