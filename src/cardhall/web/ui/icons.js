import { svg } from "../core/dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18Z";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  far_back: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  far_next: "M5 5l7 7-7 7M12 5l7 7-7 7",
  first: "M7 5v14M18 5l-7 7 7 7",
  last: "M17 5v14M6 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4.5 7h15M4.5 12h15M4.5 17h15",
  more: "M5 11.2a.8.8 0 1 0 .01 0ZM12 11.2a.8.8 0 1 0 .01 0ZM19 11.2a.8.8 0 1 0 .01 0Z",
  swap: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
  bell: "M5 17.5c2-2 1.5-4.5 1.5-7a5.5 5.5 0 0 1 11 0c0 2.5-.5 5 1.5 7ZM10 20.5h4",
  shield: "M12 3.5l7.5 2.5c0 7-2 11.5-7.5 14.5C6.5 17.5 4.5 13 4.5 6Z",
  check: "M5 12.5l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M8 5l11 7-11 7Z",
  finish: "M4 6l8 6-8 6ZM13 6l8 6-8 6Z",
  undo: "M8 4L4 8.5l4 4.5M4 8.5h10a5.5 5.5 0 0 1 0 11H9",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  settings: "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 1 0 .01 0ZM9.5 14.5a2.5 2.5 0 1 0 .01 0Z",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1`,
  clock: `${RING}M12 7v5l3 2`,
  chat: "M5 4.5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-4.5 4v-4H5a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2Z",
  send: "M4 4.5L21 12 4 19.5 7 12ZM7 12h6",
  mute: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM16 9.5l5 5M21 9.5l-5 5",
  sheet: "M6 3h12a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM8.5 8h7M8.5 12h7M8.5 16h4",
  cards: "M10.5 4.5l9 1.6-2.4 13.8-9-1.6ZM7.5 6.2L3 7.4l2.6 10.4",
  person: "M12 4a4 4 0 1 0 .01 0ZM4.5 20.5c.6-7.5 14.4-7.5 15 0",
  people:
    "M9 5a3.5 3.5 0 1 0 .01 0ZM2.5 19.5c.5-6.5 12.5-6.5 13 0M16 5.2a3.5 3.5 0 0 1 0 6.6M18 14.8c2 .7 3.3 2.3 3.5 4.7",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3ZM12 8V4.5M9 12.5v2M15 12.5v2",
  eye: "M2.5 12c4.5-9 14.5-9 19 0-4.5 9-14.5 9-19 0ZM12 9.2a2.8 2.8 0 1 0 .01 0Z",
  trophy: "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0ZM7.5 6H4c0 3 1.2 5 3.8 5M16.5 6H20c0 3-1.2 5-3.8 5M12 14v6M8 20h8",
  star: "M12 3.5l2.6 5.6 6 .7-4.4 4.2 1.2 6-5.4-3-5.4 3 1.2-6L3.4 9.8l6-.7Z",
  chart: "M4 4v16h16M7.5 15l4-5 3 3 5-6.5",
  hint: "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8ZM10 20.5h4",
  target: `${RING}M12 7.5a4.5 4.5 0 1 0 .01 0ZM12 12v.1`,
  lock: "M6 11h12v9H6ZM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  copy: "M9 9h11v11H9ZM5.5 15H4V4h11v1.5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5",
  bag: "M9.5 8L8 4h8l-1.5 4ZM9.5 8C3 13 3 20 8 20h8c5 0 5-7-1.5-12",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9.5",
  calendar: "M4.5 6h15v14h-15ZM4.5 10.5h15M8.5 3.5v4M15.5 3.5v4M12 15.2v.1",
  flag: "M6 21V4M6 4.5h12.5l-3 4.25 3 4.25H6",
  rungs: "M7.5 3v18M16.5 3v18M7.5 7h9M7.5 12h9M7.5 17h9",
  screen: "M3 5h18v11H3ZM12 16v4M8 20h8",
  warning: "M12 4l9.5 16h-19ZM12 10v4.5M12 17.3v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
