/** The faces that a player may choose, on a disc of 40 by 40. `hall/players.py` lists their names. */

/** @typedef {{shell: string, visor: string, lamps?: string, trim?: string}} Face paths, by the class that colours each */

/** @type {(x: number, y: number, radius: number) => string} */
export const dot = (x, y, radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0Z`;

/** @type {(x: number, y: number, radius: number) => string} that far to each side of the middle */
export const pair = (x, y, radius) => dot(20 - x, y, radius) + dot(20 + x, y, radius);

/** @type {Record<import("../../hall/players.py").Avatar, Face & {hue: number}>} */
export const AVATARS = {
  cat: {
    hue: 280,
    shell: "M8 22L9 7 16 13H24L31 7 32 22C32 37 8 37 8 22Z",
    visor: `${pair(5.5, 21, 1.7)}M18 25H22L20 27.5ZM4 24L13 26 4 25ZM36 24L27 26 36 25ZM5 30L13 27.5 5.5 31ZM35 30L27 27.5 34.5 31Z`,
  },
  fox: {
    hue: 15,
    shell: "M6 20L20 17 34 20 20 35Z",
    trim: "M6 20L8 6 16 13H24L32 6 34 20C26 20 23 24 20 33 17 24 14 20 6 20Z",
    visor: pair(5.5, 20, 1.6) + dot(20, 32.5, 2),
  },
  owl: {
    hue: 225,
    shell: "M8 7L15 11H25L32 7V24C32 38 8 38 8 24Z",
    trim: "M17.5 24H22.5L20 30Z",
    visor: pair(5.6, 19, 4.8),
    lamps: pair(5.6, 19, 2.2),
  },
  bear: {
    hue: 30,
    shell: pair(9, 12, 4.6) + dot(20, 22, 12),
    trim: dot(20, 27, 5),
    visor: pair(5, 19.5, 1.5) + dot(20, 25.5, 2) + pair(9.6, 11, 1.8),
  },
  rabbit: {
    hue: 335,
    shell: "M13 19C7 0 19-2 18.5 16H21.5C21-2 33 0 27 19 39 41 1 41 13 19Z",
    visor: `${pair(4.2, 25, 1.5)}M18.3 28H21.7L20 30.3Z`,
  },
  frog: {
    hue: 130,
    shell: `${pair(7, 14, 5.4)}M6 24C6 38 34 38 34 24 34 11 6 11 6 24Z`,
    visor: `${pair(7, 13.5, 2.3)}M11 24Q20 30 29 24 20 34 11 24Z`,
  },
  tiger: {
    hue: 45,
    shell: pair(2.6, 28, 3.6),
    trim: pair(9.5, 11.5, 4) + dot(20, 22, 12.5),
    visor: `${pair(5, 20, 1.6)}M17.5 24H22.5L20 27ZM18.5 9.6H21.5L20 17ZM7.6 20L13 22.5 7.6 23.5ZM32.4 20L27 22.5 32.4 23.5ZM9 26.5L14 26 10.5 29.5ZM31 26.5L26 26 29.5 29.5Z`,
  },
  whale: {
    hue: 195,
    shell: "M5 25C5 11 25 12 27 24 30 24 31 21 28 16L32 17.5 36 15C37 28 29 33 17 33 9 33 5 30 5 25Z",
    visor: `${dot(12, 23, 1.5)}M5.5 27Q12 30 18 27 12 32 5.5 27Z`,
    lamps: "M15 13Q14 8 10 8 14 5 15.5 10 17 5 21 8 17 8 16 13Z",
  },
};
