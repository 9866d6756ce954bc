/** What the table page and a game's screen offer each other. */

/** @import { Child } from "../core/dom.js" */

/**
 * @template [View=any]
 * @typedef {import("../../hall/table_message.py").TableMessage<View>} TableMessage
 */

/** @typedef {import("../../hall/chat.py").Line} ChatLine */

/**
 * @typedef {object} Table what a game's screen may use
 * @property {string} id
 * @property {AbortSignal} signal aborted when the page is left
 * @property {() => TableMessage} latest the newest message, which may be ahead of the one being shown
 * @property {(turn: string, move: unknown) => Promise<boolean>} move false if refused, and the player has been told why
 * @property {import("./room.js").Room["command"]} command posts to the table's route of that name
 * @property {(seat: number) => string} nameOf
 * @property {(seat: number) => HTMLElement} seatStatus keeps itself current: turn clock, absence and chat bubble
 * @property {() => HTMLElement} ending keeps itself current: ratings, achievements, rematch and record
 * @property {(part: number) => HTMLElement | null} comparison in a daily deal or a challenge, a finished part's score
 *   beside what others made of it, for the game to place. Parts are counted from 0
 * @property {(part: number) => void} tellPart shows the same in one line above the table, for a game that has no pause
 * @property {HTMLElement} tools the screen's share of the bar, for icon buttons
 *
 * @typedef {object} Extras what a feature adds to a table's page
 * @property {HTMLElement | false} [tool] for the bar
 * @property {HTMLElement} [notice]
 * @property {Screen} [waiting] in place of the waiting room
 * @property {HTMLElement} [closed] where to go if the table is closed
 * @property {HTMLElement} [invite] another way to fill the waiting room
 * @property {() => Child} [result] at the top of the ending
 * @property {() => Child} [onward] the first of the ending's buttons
 * @property {() => Child} [earned] at its foot
 * @property {Partial<Pick<Table, "ending" | "comparison" | "tellPart">>} [lends] to the game's screen, in place of the shell's
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(message: TableMessage, animated: boolean) => void | Promise<void>} show called for each message in turn
 *
 * @typedef {object} GameModule
 * @property {(table: Table) => Screen} mount
 * @property {(rules: any, dealt?: boolean) => string[]} describe the house rules in short phrases. A `dealt` game is
 *   a daily deal or a challenge, whose length is fixed
 * @property {(rules: any) => string} [title] where the rules give the game one of their own
 * @property {(table: TableMessage) => Child} [notice] above the table
 * @property {(rules: any, dealt?: boolean) => string} [howTo] the address of the page that explains these rules
 */

export {};
