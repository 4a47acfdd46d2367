import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";

const HOST = "git.localhost";

/** Compressing a provider's binary would be most of the test's work. */
const UNCOMPRESSED = ["-c", "core.compression=0", "-c", "pack.window=0"];

/**
 * Commits each named folder of `parent` under its tag, and serves it as `OWNER/NAME.git` until the
 * test ends. Pulumi clones only over https, and takes an address with a port for a path. So `env` has
 * it trust the server, and reach it through a proxy on loopback that leads nowhere else.
 */
export async function serveRepositories(parent: string, tags: Record<string, string>) {
  const scratch = scratchFolder();
  const [key, certificate] = [join(scratch, "key.pem"), join(scratch, "certificate.pem")];
  await run("openssl", [
    ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1".split(" "),
    ...["-subj", `/CN=${HOST}`, "-addext", `subjectAltName=DNS:${HOST}`],
    ...["-keyout", key, "-out", certificate],
  ]);

  for (const [name, tag] of Object.entries(tags)) {
    await commit(join(parent, name), join(scratch, `${name}.git`), tag);
  }

  const tls = { key: readFileSync(key), cert: readFileSync(certificate) };
  const server = createServer(tls, (request, response) => {
    const isListing = request.method === "GET";
    const kind = isListing ? "advertisement" : "result";
    response.setHeader("content-type", `application/x-git-upload-pack-${kind}`);
    if (isListing) response.write("001e# service=git-upload-pack\n0000");
    const repository = join(scratch, request.url?.split("/")[2] ?? "");
    const flags = isListing ? ["--advertise-refs"] : [];
    const upload = spawn("git", [
      ...UNCOMPRESSED,
      "upload-pack",
      "--stateless-rpc",
      ...flags,
      repository,
    ]);
    request.pipe(upload.stdin);
    upload.stdout.pipe(response);
  });
  const proxy = createPlainServer().on("connect", ({ url }, socket) => {
    if (url !== `${HOST}:443`) return socket.destroy();
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    return server.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const env = {
    SSL_CERT_FILE: certificate,
    HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    NO_PROXY: "127.0.0.1",
  };
  return { owner: `${HOST}/acme`, env };
}

async function commit(folder: string, repository: string, tag: string): Promise<void> {
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const settings = [...author, ...UNCOMPRESSED, "--git-dir", repository, "--work-tree", folder];
  const git = (...args: string[]) => run("git", [...settings, ...args], { cwd: folder });
  await git("init", "-q");
  await git("add", "-A");
  await git("commit", "-qm", "Release");
  await git("tag", tag);
}
