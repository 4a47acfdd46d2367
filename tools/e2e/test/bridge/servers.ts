import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { toolchain } from "@corbel-tools/toolchain";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../src/index.ts";

const HOST = "127.0.0.1";
const NOBODY = 65534;

/** A real PostgreSQL on loopback, which lasts as long as the test. */
export async function startPostgres(password: string) {
  const folder = scratchFolder({ isolated: true });
  const program = (name: string) => join(toolchain.postgresBin, name);
  // PostgreSQL does not run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  writeFileSync(join(folder, "password"), password);
  const options = { cwd: folder, ...user };
  const setUp =
    "-D data -U postgres -A scram-sha-256 --pwfile password --no-sync -E UTF8 --locale C";
  execFileSync(program("initdb"), setUp.split(" "), options);

  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const server = spawn(
    program("postgres"),
    ["-D", "data", "-F", "-h", HOST, "-p", `${port}`, "-k", ""],
    options,
  );
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGINT");
    await exited;
  });
  let log = "";
  await new Promise<void>((resolve, reject) => {
    server.stderr.on("data", (chunk) => {
      log += chunk;
      if (log.includes("ready to accept connections")) resolve();
    });
    exited.then(() => reject(new Error(log)));
  });

  const sql = (query: string, login = { user: "postgres", password }): string =>
    execFileSync(
      program("psql"),
      ["-XAtq", "-h", HOST, "-p", `${port}`, "-U", login.user, "-d", "postgres", "-c", query],
      {
        env: { PGPASSWORD: login.password },
        encoding: "utf8",
      },
    ).trim();
  return { host: HOST, port, sql };
}

/** A store of JSON objects under `/things/ID`, which demands a bearer token. */
export async function startRestApi(token: string) {
  const things = new Map<string, any>();
  const server = createServer(async (request, response) => {
    const reply = (status: number, body: unknown = {}) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (request.headers.authorization !== `Bearer ${token}`) return reply(401);
    const id = request.url!.split("/")[2] ?? "";
    if (request.method === "POST" || request.method === "PUT") {
      const thing: any = await json(request);
      things.set(thing.id, thing);
      return reply(200, thing);
    }
    if (!things.has(id)) return reply(404);
    return request.method === "DELETE"
      ? reply(200, { deleted: things.delete(id) })
      : reply(200, things.get(id));
  }).listen(0, HOST);
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { uri: `http://${HOST}:${(server.address() as AddressInfo).port}`, things };
}
