/**
 * What the table's widgets are given.
 *
 * @typedef {import("../screen.py").Move} Move
 * @typedef {import("../rules/options.py").Rules} Rules
 * @typedef {import("../screen.py").Sheet} Sheet
 * @typedef {import("../screen.py").Trick} Trick
 * @typedef {import("../screen.py").View} View
 *
 * @typedef {object} Scene what the table is asked to draw
 * @property {View} view
 * @property {Rules} rules every option
 * @property {({name: string, guest?: boolean, note?: string} & import("../../web/ui/avatar.js").Looks)[]} players
 * @property {string | false} [review] the page where the viewer may review finished hands
 * @property {boolean} [active] whether the view's legal moves are offered
 * @property {(string[] | null)[]} [hands] cards to show face up, by seat
 * @property {number} [bottom] the seat nearest the viewer; by default the view's own, or seat 0
 *
 * @typedef {object} Scoreboard as much of a scene as names the sides and lays out their scores
 * @property {Pick<View, "seat" | "sheets" | "winner"> & Partial<View> & {ending?: Sheet["ending"]}} view
 * @property {Rules} rules
 * @property {Scene["players"]} players
 * @property {Scene["review"]} [review]
 * @property {number} [bottom]
 *
 * @typedef {{label?: string, tone?: "best" | "good" | "bad" | "plain"}} Mark
 * @typedef {Record<string, Mark>} Marks by card ("AS"), bid ("3") or blind choice ("true", "false", "6")
 */

export {};
