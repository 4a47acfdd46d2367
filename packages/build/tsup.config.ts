import preset from "../../tools/config/tsup.config.ts";

// The files in runtime/ run in other processes, so each is an entry of its own.
export default { ...preset, entry: ["src/index.ts", "src/runtime/*.ts"] };
