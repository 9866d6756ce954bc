/** What the hall's features and games add to the shell. The server names their folders, and each has an `index.js`. */

import { games } from "./games.js";
import { hall } from "./session.js";

/** @import { Child } from "./dom.js" */
/** @import { Extras, TableMessage } from "../table/types.js" */
/** @import { FrontLines, ProfileParts } from "../../server/feature.py" */

/**
 * @typedef {import("../../api/home.py").Front & FrontLines} Front
 *
 * @typedef {object} Link
 * @property {string} path
 * @property {string} key of its text. A door also shows `KEY.hint`
 * @property {import("../ui/icons.js").IconName} icon
 * @property {string} [game] whose name the text holds
 * @property {number} [place] in the masthead, which is sorted by it. By default 0
 *
 * @typedef {object} Errand a line of the front page's list of what is the player's own
 * @property {number} place the list is sorted by it, and a long one is cut short
 * @property {import("../ui/icons.js").IconName} icon
 * @property {string} title
 * @property {string} [note]
 * @property {string | (() => unknown)} to a path, or an action
 *
 * @typedef {object} Person someone other than the player
 * @property {string} id
 * @property {string} name
 * @property {boolean} guest
 * @property {string} [table] where they were met
 * @property {() => void} [blocked] called if the player blocks them
 *
 * @typedef {{id: string, organises: boolean} & import("../../server/feature.py").ClubParts} ClubView
 *
 * @typedef {object} ProfilePart
 * @property {Child[][]} [figures] each a term and its value
 * @property {Child} [beside] the past games
 * @property {Child} [below]
 *
 * @typedef {object} Feature the default export of `index.js`. Every page loads that file, so it imports the rest late
 * @property {import("./router.js").Routes} [routes]
 * @property {Link[]} [sections] for the masthead
 * @property {() => Link[]} [doors] for the front page
 * @property {() => string[][]} [boards] the path and the label of each of its leaderboards
 * @property {string[]} [dealtKinds] its kinds of table that play a set of deals
 * @property {() => string | null} [brand] the hall's own name
 * @property {() => Promise<{aboutPerson: (person: Person) => Child | Promise<Child>}>} [person] what the player can do about them
 * @property {() => void} [start] called once, when the first page is asked for
 * @property {(here?: TableMessage) => Child} [notices] above any page. It calls `redrawNotices` when they change
 * @property {(front: Front | null) => (Errand | false | null | undefined)[]} [errands]
 * @property {(game: string, front: Front | null) => Child} [offer] on that game's card on the front page
 * @property {(table: string, front: Front) => boolean} [continues] whether its offer leads to this unfinished table
 * @property {(front: Front) => Child} [meanwhile] something to do while waiting for other people
 * @property {(signal: AbortSignal) => Promise<Node>} [inLobby] a row of a listing, which keeps itself current
 * @property {() => Promise<{profilePart: (profile: ProfileParts & {rating: number | null}) => ProfilePart}>} [profile]
 * @property {() => Promise<{clubPart: (club: ClubView) => {actions?: Child, coming?: Child, past?: Child}}>} [club]
 * @property {(message: TableMessage) => false | Promise<{atTable: (room: import("../table/room.js").Room) => Extras}>} [table]
 */

/**
 * The games come last.
 * @type {Feature[]}
 */
export const features = [];

export async function loadFeatures() {
  const modules = await Promise.allSettled(
    hall.screens.map((folder) => import(`../../${folder}/web/index.js`)),
  );
  modules.forEach((module, place) => {
    if (module.status === "rejected") return console.error(module.reason);
    features.push(module.value.default);
    if (hall.screens[place] in hall.games) games.set(hall.screens[place], module.value.default);
  });
}
