import { isAbsolute, relative, sep } from "node:path";

/** The way from `folder` to `path`, with `/` between its parts on every system. */
export function slashPath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether `path` is `folder`, or lies somewhere beneath it. */
export function isWithin(folder: string, path: string): boolean {
  const way = slashPath(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}
