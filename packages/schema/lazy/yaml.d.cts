export function load(): typeof import("yaml");
