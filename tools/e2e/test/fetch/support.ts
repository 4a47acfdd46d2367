import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { run, scratchFolder } from "../../src/index.ts";

export * from "../../../../packages/build/test/fetch/publish.ts";
export * from "../../../../packages/build/test/fetch/server.ts";

/** A certificate for 127.0.0.1, and the environment in which Node and OpenTofu trust it. */
export async function loopbackCertificate() {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1"];
  const openssl = join(dirname(toolchain.node24), "openssl");
  await run(openssl, [...request.split(" "), ...names, "-keyout", key, "-out", cert]);
  return {
    tls: { key: readFileSync(key), cert: readFileSync(cert) },
    trust: { SSL_CERT_FILE: cert, NODE_EXTRA_CA_CERTS: cert },
  };
}
