import { Client, credentials, status } from "@grpc/grpc-js";
import { expect, test } from "vitest";
import { sealed, serve } from "./support.ts";

const config = {
  url: "amqps://app:Tr0ub4dor@mq.test/",
  auth: '{"token":"t0k3n-t0k3n"}',
  region: "eu-west",
  verify: "true",
  version: "1.2.3",
};
const text = `1.2.3 refuses ${config.url} and t0k3n-t0k3n in eu-west: use true or false`;
const hidden = "1.2.3 refuses [secret] and [secret] in [secret]: use true or false";

function refuse(_request, { log }): never {
  log.warn(text);
  throw new Error(text);
}

test.each([
  ["checkConfig", "news"],
  ["checkConfig", "olds"],
  ["diffConfig", "news"],
  ["diffConfig", "olds"],
  ["diffConfig", "oldInputs"],
])("%s quotes none of its %s in an error or a log", async (method, side) => {
  const { failure, logs } = await serve({ [method]: refuse });
  expect((await failure(method, { [side]: config })).details).toBe(hidden);
  expect(logs).toMatchObject([{ message: hidden }]);
});

test("a failure keeps its path, and after Configure only secrets stay hidden", async () => {
  const { call, failure, host } = await serve({
    checkConfig: ({ inputs }) => ({ inputs, failures: [{ path: ["url"], reason: text }] }),
    diffConfig: refuse,
    delete: refuse,
  });
  expect(await call("checkConfig", { news: config })).toEqual({
    inputs: config,
    failuresList: [{ property: "url", reason: hidden }],
  });
  // What the process prints between the calls.
  expect(host.calls!.redact(text)).toBe(hidden);

  await call("configure", { args: { ...config, url: sealed(config.url) }, acceptSecrets: true });
  expect((await failure("diffConfig", { olds: config })).details).toBe(hidden);
  expect((await failure("delete")).details).toBe(text.replace(config.url, "[secret]"));
});

test("CheckConfig2 is refused unread, so that the engine falls back", async () => {
  const { host } = await serve({ checkConfig: refuse });
  const client = new Client(`127.0.0.1:${host.port}`, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  const error: any = await new Promise((resolve) => {
    const path = "/pulumirpc.ResourceProvider/CheckConfig2";
    client.makeUnaryRequest(path, (url) => Buffer.from(url), String, config.url, resolve);
  });
  client.close();
  expect(error.code).toBe(status.UNIMPLEMENTED);
  expect(error.details).not.toContain("Tr0ub4dor");
});
