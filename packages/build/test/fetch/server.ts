import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";

type Handler = (response: ServerResponse, request: IncomingMessage) => unknown;

/** Bytes or text to send, an object to send as JSON, or a handler. */
export type Route = Uint8Array | string | Handler | Record<string, unknown>;

export interface TestServer extends AsyncDisposable {
  /** With no slash at its end. */
  readonly url: string;
  readonly host: string;
  /** By path. A test may change them while the server runs. */
  readonly routes: Record<string, Route>;
  readonly requests: { path: string; authorization: string | undefined }[];
}

/** Serves `routes` on loopback, and 404 for any other path. */
export async function serve(
  routes: Record<string, Route> = {},
  tls?: { key: Buffer; cert: Buffer },
): Promise<TestServer> {
  const requests: TestServer["requests"] = [];
  const server = tls ? createTlsServer(tls) : createServer();
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    const path = request.url!.split("?")[0]!;
    requests.push({ path, authorization: request.headers.authorization });
    const route = routes[path];
    if (route === undefined) response.writeHead(404).end();
    else if (typeof route === "function") route(response, request);
    else if (typeof route === "string" || route instanceof Uint8Array) response.end(route);
    else response.setHeader("content-type", "application/json").end(JSON.stringify(route));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${tls ? "https" : "http"}://${host}`,
    host,
    routes,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export const status =
  (code: number, headers: Record<string, string> = {}): Handler =>
  (response) =>
    response.writeHead(code, headers).end();

/** Answers each request with the next handler, and with the last from then on. */
export function inTurn(...handlers: Handler[]): Handler {
  return (...call) => (handlers.length > 1 ? handlers.shift()! : handlers[0]!)(...call);
}
