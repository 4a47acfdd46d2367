import { once } from "node:events";
import { connect, createServer } from "node:net";
import { serve } from "@corbel/grpc";
import { expect, onTestFinished, test, vi } from "vitest";
import { EngineLink } from "../../src/host/engine-link.ts";

test("a message whose connection is cut goes to stderr, and the next reaches the engine", async () => {
  const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
  const received: string[] = [];
  const server = await serve((request) => {
    received.push(String(request));
    return Buffer.of();
  });
  let connections = 0;
  const relay = createServer((near) => {
    if (connections++ === 0) near.destroy();
    else near.pipe(connect(server.port, "127.0.0.1")).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const engine = new EngineLink();
  onTestFinished(async () => {
    stderr.mockRestore();
    await server.close(60_000);
    engine.close();
    relay.close();
  });

  engine.connect(`127.0.0.1:${(relay.address() as any).port}`);
  for (const message of ["first", "second"]) await engine.log({ level: "warn", message, urn: "" });
  expect(stderr.mock.calls).toEqual([["warn: first"]]);
  expect(received).toEqual([expect.stringContaining("second")]);
});
