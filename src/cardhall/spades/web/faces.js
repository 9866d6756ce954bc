import { dot, pair } from "../../web/ui/faces.js";

const SHOULDERS = "M7 40C7 30 33 30 33 40Z";
const HEAD = `${SHOULDERS}M14 11H26A6 6 0 0 1 32 17V24A6 6 0 0 1 26 30H14A6 6 0 0 1 8 24V17A6 6 0 0 1 14 11Z`;
const VISOR = "M15.5 15H24.5A4.5 4.5 0 0 1 24.5 24H15.5A4.5 4.5 0 0 1 15.5 15Z";
const SMILE = "M17 26H23Q20 29 17 26Z";

/** @type {Record<string, import("../../web/ui/faces.js").Face>} by level */
export const FACES = {
  beginner: {
    shell: SHOULDERS + dot(20, 21, 10.5),
    visor: pair(4.4, 20, 3.4) + dot(20, 27, 1.4),
    lamps: `${pair(4.4, 20, 1.5)}M20 11C20 6 16 4 13 5 14 9 18 9 20 11 21 6 24 3 28 4 27 9 22 8 20 11Z`,
  },
  casual: {
    shell: HEAD,
    trim: "M9 14C9 3 29 3 30 11.5H37V14Z",
    visor: VISOR + SMILE,
    lamps: pair(4.3, 19.5, 1.9),
  },
  regular: {
    shell: `${HEAD}M19.3 7H20.7V11H19.3Z`,
    trim: "M20 34L14 31V37ZM20 34L26 31V37Z",
    visor: VISOR + SMILE,
    lamps: pair(4.3, 19.5, 1.9) + dot(20, 6, 2),
  },
  seasoned: {
    shell: `${SHOULDERS}M11 9H29L31 11V28L29 30H11L9 28V11Z`,
    trim: "M20 23C15 20 14 26 10 24 12 30 19 28 20 25.5 21 28 28 30 30 24 26 26 25 20 20 23Z",
    visor: `${pair(5, 16.5, 3.8)}M18 15.5H22V17H18Z`,
    lamps: pair(5, 16.5, 1.6),
  },
  strong: {
    shell: "M3 40L8 32H32L37 40ZM12 10H28L33 17 28 30H12L7 17Z",
    trim: "M17.5 4H22.5L21.5 13H18.5Z",
    visor: "M10 15L20 18 30 15 28 23H12ZM16 26H24V27.5H16Z",
    lamps: "M13 18L18.5 20V21.3H13.7ZM27 18L21.5 20V21.3H26.3Z",
  },
  master: {
    shell: HEAD,
    trim: "M11 13L9 4 15.5 8 20 2 24.5 8 31 4 29 13Z",
    visor: `${VISOR}M17 26.5Q21 27 24 25.5 21 29 17 26.5Z`,
    lamps: "M13 19H18V20.6H13ZM22 19H27V20.6H22Z",
  },
};
