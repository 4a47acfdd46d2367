import { spawn } from "node:child_process";
import { once } from "node:events";
import { toolchain } from "@corbel-tools/toolchain";
import { vi } from "vitest";
import { scratchFolder } from "../../src/index.ts";
import { freePort } from "../authoring/gitea-server.ts";

/** A real, empty Meilisearch on loopback, which sends no analytics. */
export async function startMeilisearch() {
  const address = `127.0.0.1:${await freePort()}`;
  const key = "test-master-key-0123456789";
  const args = ["--no-analytics", "--http-addr", address, "--master-key", key];
  const options = { cwd: scratchFolder({ isolated: true }), env: {}, stdio: "ignore" } as const;
  const server = spawn(toolchain.meilisearch, args, options);
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
  };

  const url = `http://${address}`;
  const patiently = <T>(work: () => Promise<T>) => vi.waitFor(work, { timeout: 120_000 });
  /** The reply's JSON, once any task that it names has succeeded. A failure is thrown. */
  async function api(method: string, path: string, body?: unknown): Promise<any> {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    const reply = JSON.parse(text || "null");
    if (response.status !== 202) return reply;
    return patiently(async () => {
      const { status } = await api("GET", `/tasks/${reply.taskUid}`);
      if (status !== "succeeded") throw new Error(`The task of ${method} ${path} is ${status}.`);
    });
  }
  await patiently(() => api("GET", "/health")).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, key, api, stop };
}
