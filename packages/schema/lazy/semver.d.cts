export function load(): Pick<typeof import("semver"), "valid" | "inc">;
