import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { download } from "../../src/fetch/download.ts";
import { fetchDocument, fetchIfPresent } from "../../src/fetch/http.ts";
import type { DownloadProgress } from "../../src/fetch/options.ts";
import { inTurn, serve, status } from "./server.ts";
import { failure, filesIn, sandbox, sha256 } from "./support.ts";

const { waits } = vi.hoisted(() => ({ waits: [] as number[] }));
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms: number) => void waits.push(ms) }));

const BYTES = Buffer.alloc(300_000, "corbel");
const WANTED = { name: "The file", sha256: sha256(BYTES) };

const whole = (response: ServerResponse) => response.end(BYTES);
const cut = (response: ServerResponse) =>
  response
    .writeHead(200, { "content-length": BYTES.length })
    .write(BYTES.subarray(0, 1000), () => response.destroy());

test("a download reports progress, is cached, and is fetched again if the cache is damaged", async () => {
  sandbox();
  await using server = await serve({ "/a": BYTES });
  const url = new URL("/a", server.url);
  const seen: DownloadProgress[] = [];
  const { file } = await download(url, { ...WANTED, onDownload: (one) => seen.push(one) });
  expect([seen[0], seen.at(-1)]).toEqual(
    [0, BYTES.length].map((received) => ({ name: "The file", received, total: BYTES.length })),
  );
  await download(url, WANTED);
  expect(server.requests).toHaveLength(1);

  writeFileSync(file, "damaged");
  await download(url, WANTED);
  expect(sha256(readFileSync(file))).toBe(WANTED.sha256);
});

test("a cut connection, a 429 and a 503 are retried, as late as the server asks", async () => {
  const { cache } = sandbox();
  const busy = status(429, { "retry-after": "7" });
  await using server = await serve({ "/a": inTurn(cut, busy, status(503), whole) });
  waits.length = 0;
  const { file } = await download(new URL("/a", server.url), { name: "The file" });
  expect(sha256(readFileSync(file))).toBe(WANTED.sha256);
  expect(waits).toEqual([250, 7000, 3000]);
  expect(filesIn(cache)).toEqual([WANTED.sha256]);
});

test.each([
  ["is always cut", cut, 4, "after 4 tries"],
  ["always fails", status(500), 4, "500 Internal Server Error, after 4 tries"],
  ["is forbidden", status(403), 1, "403 Forbidden"],
  ["is absent", status(404), 1, "404 Not Found"],
  ["has other bytes", "other", 1, `fetch/wrong-hash: The file has the hash ${sha256("other")}`],
  ["redirects to itself", status(302, { location: "/a" }), 11, "redirects without end"],
  ["redirects to a file", status(302, { location: "file:///absent" }), 1, "fetch/refused-url"],
  [
    "is too large",
    (response: ServerResponse) => response.writeHead(200, { "content-length": 2 ** 32 }).write("a"),
    1,
    "limit of 2048 MiB",
  ],
])("a file that %s leaves nothing in the cache", async (_name, route, requests, message) => {
  const { cache } = sandbox();
  await using server = await serve({ "/a": route });
  const error = await failure(download(new URL("/a?signature=hush", server.url), WANTED));
  expect(error).toContain(message);
  expect(error).not.toContain("hush");
  expect([server.requests.length, filesIn(cache)]).toEqual([requests, []]);
});

test("a document of no stated length is refused at the limit", async () => {
  await using server = await serve({ "/a": (response) => response.write(Buffer.alloc(2 ** 25)) });
  expect(await failure(fetchDocument(new URL("/a", server.url)))).toContain("limit of 16 MiB");
});

test("a cache that cannot be written is named", async () => {
  const { cache } = sandbox();
  writeFileSync(cache, "");
  await using server = await serve({ "/a": BYTES });
  const error = await failure(download(new URL("/a", server.url), WANTED));
  expect(error).toMatch(/fetch\/cannot-cache.*CORBEL_CACHE_DIR/);
});

test("what a killed run left is removed a day later, and a live run's is not", async () => {
  const { cache } = sandbox();
  const [old, live] = [join(cache, "partial/run-old"), join(cache, "partial/run-live")];
  for (const folder of [old, live]) mkdirSync(folder, { recursive: true });
  utimesSync(old, 0, 0);
  await using server = await serve({ "/a": BYTES });
  await download(new URL("/a", server.url), WANTED);
  expect([existsSync(old), existsSync(live)]).toEqual([false, true]);
});

test.each([
  ["a token", "", { variable: "V", token: "hush" }, "Bearer hush"],
  ["a password", "me:a%40b@", undefined, `Basic ${btoa("me:a@b")}`],
])("%s follows a redirect on its host, and none to another", async (_name, login, token, sent) => {
  await using home = await serve({ "/a": status(307, { location: "/b" }), "/d": "done" });
  await using other = await serve({ "/c": status(302, { location: `${home.url}/d` }) });
  home.routes["/b"] = status(301, { location: `${other.url}/c` });
  const found = await fetchIfPresent(new URL(`http://${login}${home.host}/a`), token);
  expect(String(found?.bytes)).toBe("done");
  expect(home.requests.map((one) => one.authorization)).toEqual([sent, sent, undefined]);
  expect(other.requests).toEqual([{ path: "/c", authorization: undefined }]);
});

test("requests go through the proxy, with its password, unless NO_PROXY names the host", async () => {
  sandbox();
  await using server = await serve({ "/a": "done" });
  const tunnels: unknown[] = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push([request.url, request.headers["proxy-authorization"]]);
    const onward = connect(Number(new URL(server.url).port), "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  await new Promise<void>((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void proxy.close());
  vi.stubEnv("HTTP_PROXY", `http://me:pw@127.0.0.1:${(proxy.address() as AddressInfo).port}`);

  for (const exempt of ["", "127.0.0.1"]) {
    vi.stubEnv("no_proxy", exempt);
    expect(String((await fetchDocument(new URL("/a", server.url))).bytes)).toBe("done");
    expect(tunnels).toEqual([[server.host, `Basic ${btoa("me:pw")}`]]);
  }
});
