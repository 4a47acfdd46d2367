import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { vi } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";

/** Nothing here reaches beyond loopback: no update check, avatars, mirrors or outside hooks. */
const settings = (port: number) => `
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
`;

/** For a server that cannot be told to choose its own. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** A real, empty Gitea on loopback, with an administrator's token. */
export async function startGitea() {
  const port = await freePort();
  const folder = scratchFolder({ isolated: true });
  writeFiles(folder, { "app.ini": settings(port) });
  const env = { HOME: folder, PATH: [dirname(toolchain.gitea), process.env.PATH].join(delimiter) };
  const args = (command: string) => [
    "-w",
    folder,
    "-c",
    join(folder, "app.ini"),
    ...command.split(" "),
  ];
  await run(toolchain.gitea, args("migrate"), { env });
  const user = "--username boss --password test-password --email boss@example.test";
  const create = `admin user create --admin ${user} --access-token --access-token-scopes all`;
  const [token] = /\b[\da-f]{40}\b/.exec(await run(toolchain.gitea, args(create), { env }))!;
  const server = spawn(toolchain.gitea, args("web"), { env, stdio: "ignore" });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
  };

  const url = `http://127.0.0.1:${port}`;
  /** The reply's JSON. A failure is thrown. */
  async function api(method: string, path: string, body?: object): Promise<any> {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text || "null");
  }
  await vi
    .waitFor(() => api("GET", "/version"), { timeout: 120_000, interval: 200 })
    .catch(async (error) => {
      await stop();
      throw error;
    });
  return { url, token, api, stop };
}
