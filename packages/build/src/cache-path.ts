import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A path in the cache, which is where the system keeps such things unless the user moves it. */
export function cachePath(...parts: string[]): string {
  return resolve(process.env.CORBEL_CACHE_DIR || join(systemCaches(), "corbel"), ...parts);
}

function systemCaches(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === "win32") return LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return XDG_CACHE_HOME || join(homedir(), ".cache");
}
