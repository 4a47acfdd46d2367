// What careless code does with a password. The authored and the bridged plugin both run it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const BLUNDERS: Record<string, (password: string) => unknown> = {
  parse: (password) => JSON.parse(password),
  misuse: (password) => Buffer.alloc(password as never),
  async bypass(password) {
    writeSync(2, `written ${password}\n`);
    const child = spawn("echo", ["piped", password]);
    child.stdout.pipe(process.stderr);
    await once(child, "close");
  },
  async stutter(password) {
    const bytes = Buffer.from(`café ${password}\nand last ${password}`);
    // One cut is inside the é, and one inside the password.
    for (const [start, end] of [
      [0, 4],
      [4, 11],
      [11, bytes.length],
    ]) {
      process.stderr.write(bytes.subarray(start, end));
      await delay(20);
    }
  },
};

export async function blunder(name: string, password: string): Promise<void> {
  if (Object.hasOwn(BLUNDERS, name)) await BLUNDERS[name]!(password);
}
