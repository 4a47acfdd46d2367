export function load(): typeof import("re2js");
