import { open } from "node:fs/promises";

/** The marks of 64-bit Intel and Arm code in each system's executables. */
const PROCESSORS: Record<string, Record<number, string>> = {
  linux: { 62: "amd64", 183: "arm64" },
  darwin: { 16777223: "amd64", 16777228: "arm64" },
  windows: { 34404: "amd64", 43620: "arm64" },
};

/** The platform that an executable is for, by its header, if it is one that Pulumi runs on. */
export async function platformOf(executable: string): Promise<string | undefined> {
  const handle = await open(executable);
  const { buffer } = await handle.read(Buffer.alloc(4096)).finally(() => handle.close());
  const [system, mark] = identify(buffer) ?? ["", 0];
  const processor = PROCESSORS[system]?.[mark];
  return processor && `${system}-${processor}`;
}

function identify(head: Buffer): [system: string, mark: number] | undefined {
  if (head.toString("latin1", 0, 4) === "\x7fELF") return ["linux", head.readUInt16LE(18)];
  if (head.readUInt32LE(0) === 0xfeedfacf) return ["darwin", head.readUInt32LE(4)];
  const mark = head.readUInt32LE(0x3c) + 4;
  const isWindows = head.toString("latin1", 0, 2) === "MZ" && mark + 2 <= head.length;
  return isWindows ? ["windows", head.readUInt16LE(mark)] : undefined;
}
