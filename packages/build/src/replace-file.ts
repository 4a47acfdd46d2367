import {
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

/** Writes a file, so that a write that fails halfway does not cost the author what it held. */
export function replaceFile(path: string, text: string): void {
  if (!existsSync(path) || !statSync(path).isFile()) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return;
  }
  const real = realpathSync(path);
  const draft = `${real}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text);
    chmodSync(draft, statSync(real).mode);
    renameSync(draft, real);
  } finally {
    rmSync(draft, { force: true });
  }
}
