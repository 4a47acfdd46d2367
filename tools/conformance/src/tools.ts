// The language host is written in Go, and calls here for the work that needs Node. One process serves
// every test, since starting Corbel or the compiler costs more than using them.
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { generateSdks } from "@corbel/build";
import type { Runtime } from "./language-host.ts";
import { compile } from "./typescript.ts";

/** Who writes the SDKs. The official generator is the control. */
export type Generator = "corbel" | "official";

interface Package {
  readonly schema: string;
  readonly references: Readonly<Record<string, unknown>>;
}

const STATUS = { done: 201, declined: 204, failed: 422 } as const;

/** Serves on loopback until it is closed. */
export async function serveTools(
  runtime: Runtime,
  generator: Generator,
  work: string,
): Promise<{ url: string; close(): void }> {
  async function generate({ schema, references }: Package, folder: string): Promise<void> {
    const out = mkdtempSync(join(work, "generated-"));
    const [file, others] = [join(out, "schema.json"), join(out, "references")];
    writeFileSync(file, schema);
    mkdirSync(others);
    for (const [name, reference] of Object.entries(references)) {
      writeFileSync(join(others, `${name}.json`), JSON.stringify(reference));
    }
    await generateSdks(file, { out, languages: [runtime], schemas: [others] });
    cpSync(join(out, runtime), folder, { recursive: true });
  }

  async function handle(request: IncomingMessage): Promise<number> {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
    const folder = searchParams.get("folder") ?? "";
    if (pathname === "/compile") compile(folder, work);
    else {
      const pkg = (await json(request)) as Package;
      if (generator === "official") return STATUS.declined;
      await generate(pkg, folder);
    }
    return STATUS.done;
  }

  const server = createServer((request, response) =>
    handle(request).then(
      (status) => response.writeHead(status).end(),
      (error: Error) => response.writeHead(STATUS.failed).end(error.message),
    ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, close: () => server.close() };
}
