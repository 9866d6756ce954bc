const medals = () => import(/* prefetch */ "./medals.js");

/** @type {import("../../../web/core/features.js").Feature} */
export default { profile: medals, table: medals };
