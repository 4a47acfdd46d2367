import { expect, test } from "vitest";
import { credentialsFor, proxyFor, refusalOf } from "../../src/fetch/policy.ts";

const OFFLINE = { CORBEL_OFFLINE: "1" };

test("every test runs offline", () => expect(process.env.CORBEL_OFFLINE).toBe("1"));

test.each([
  "http://127.0.0.1:8080/a",
  "https://LOCALHOST/",
  "http://[0:0:0:0:0:0:0:1]/",
  "http://127.8.9.1/",
])("%s is loopback", (url) => expect(refusalOf(new URL(url), OFFLINE)).toBeUndefined());

test.each([
  "registry.test",
  "127.0.0.1.registry.test",
  "localhost.registry.test",
  "localhost@registry.test",
  "192.0.2.1",
  "[2001:db8::1]",
])("%s needs https, and is refused offline", (host) => {
  expect(refusalOf(new URL(`https://${host}`), {})).toBeUndefined();
  expect(refusalOf(new URL(`https://${host}`), { CORBEL_OFFLINE: "0" })).toBeUndefined();
  expect(refusalOf(new URL(`https://${host}`), OFFLINE)).toContain("CORBEL_OFFLINE");
  expect(refusalOf(new URL(`http://${host}`), {})).toContain("only https");
});

test.each(["file:///a.zip", "ftp://localhost/a.zip"])("%s is refused", (url) => {
  expect(refusalOf(new URL(url), {})).toContain("only https");
});

test.each([
  ["https://a.test", { HTTPS_PROXY: "http://p.test:1" }, "http://p.test:1"],
  ["https://a.test", { HTTPS_PROXY: "", https_proxy: "p.test:1" }, "http://p.test:1"],
  ["https://a.test", { HTTP_PROXY: "http://p.test:1" }, undefined],
  ["https://localhost", { HTTPS_PROXY: "http://p.test:1" }, undefined],
  ["http://localhost", { http_proxy: "127.0.0.1:1" }, "http://127.0.0.1:1"],
])("the proxy for %s under %j", (url, env, proxy) => {
  expect(proxyFor(new URL(url), env)).toBe(proxy);
});

test.each([
  ["my-tf.a.test", "TF_TOKEN_my__tf_a_test", true],
  ["my-tf.a.test", "TF_TOKEN_MY-TF.A.TEST", true],
  ["café.test", "TF_TOKEN_xn____caf__dma_test", true],
  ["café.test", "TF_TOKEN_café_test", true],
  ["a.test:8443", "TF_TOKEN_a_test:8443", true],
  ["a.test:8443", "TF_TOKEN_a_test", false],
  ["sub.a.test", "TF_TOKEN_a_test", false],
  ["a.test", "MY_TOKEN_a_test", false],
])("the token for %s is in %s: %s", (host, variable, isUsed) => {
  const { token } = credentialsFor(new URL(`https://${host}`), { [variable]: "t\n" });
  expect(token).toBe(isUsed ? "t" : undefined);
});
