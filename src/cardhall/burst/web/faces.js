import { dot, pair } from "../../web/ui/faces.js";

const HEAD = `M7 40C7 30 33 30 33 40Z${dot(20, 21, 10.5)}`;

/** @type {Record<string, import("../../web/ui/faces.js").Face>} by level */
export const FACES = {
  cautious: {
    shell: HEAD,
    trim: "M6 16V13.5H9C10 2 30 2 31 13.5H34V16Z",
    visor: `${pair(4.2, 20.5, 2.6)}M17 27.5Q20 24.5 23 27.5Z`,
    lamps: pair(4.2, 20.5, 1),
  },
  bold: {
    shell: HEAD,
    trim: "M13 13L11 5 17 9 20 2 23 9 29 5 27 13Q20 9 13 13Z",
    visor: "M9 16H31L28 22H22L20 19 18 22H12ZM14.5 24.5H25.5Q20 32 14.5 24.5Z",
  },
  sharp: {
    shell: HEAD,
    trim: "M12.5 10H27.5V13H12.5Z",
    visor: `M12.5 2H27.5V10H12.5ZM7 13H33V15.5H7Z${pair(4.2, 20.5, 2.6)}M16.5 26Q21 26.5 24 25 21 29.5 16.5 26Z`,
    lamps: pair(4.2, 20.5, 1.2),
  },
};
