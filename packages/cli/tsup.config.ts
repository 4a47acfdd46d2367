import preset from "../../tools/config/tsup.config.ts";

export default { ...preset, entry: ["src/main.ts"] };
