/** @import { TableMessage } from "../../web/table/types.js" */
/** @import { Rules, View } from "../hosting/wire.py" */

/** @typedef {Omit<TableMessage<View>, "rules"> & {rules: Rules}} Scene the table's message, in this game */

export {};
