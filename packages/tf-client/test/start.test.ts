import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startProvider } from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "a $folder "));
afterAll(() => rmSync(folder, { recursive: true }));

function script(name: string, body: string, mode = 0o755): string {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode });
  return join(folder, name);
}

test.each([
  [() => join(folder, "absent"), "there is no such file."],
  [() => folder, "it is not a file."],
  [() => script("plain", "", 0o644), "it is not executable."],
  [
    () => script("fails", "echo no licence >&2; exit 3"),
    "it exited with status 3. Its last output was:\nno licence",
  ],
  [
    () => script("chats", "echo usage; sleep 60"),
    "its first line of output is not a plugin's handshake.",
  ],
  [
    () => script("old", "echo '1|4|unix|/none|netrpc'; sleep 60"),
    "it speaks plugin protocol 4 over netrpc, not 5 or 6 over grpc.",
  ],
])("a file that is no provider gets a reason (%#)", async (binary, reason) => {
  await expect(startProvider(binary())).rejects.toThrow(`as a Terraform provider: ${reason}`);
});
