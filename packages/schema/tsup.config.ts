import preset from "../../tools/config/tsup.config.ts";

// The files in lazy/ must stay CommonJS.
export default { ...preset, external: [/^#lazy\//] };
