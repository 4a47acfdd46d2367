import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { createMessage, enums, readKeys, readSignature, verify } from "openpgp";
import { diagnostic } from "./catalogue.ts";

/** What OpenTofu accepts, and the library by default does not. */
const config = {
  // A key whose life was extended has only certificates that are newer than its old releases.
  allowInsecureVerificationWithReformattedKeys: true,
  allowMissingKeyFlags: true,
  // Registries take DSA keys.
  rejectPublicKeyAlgorithms: new Set([enums.publicKey.elgamal]),
};

/**
 * Checks a detached OpenPGP signature against a registry's keys, and gives any warning.
 * @param name - The provider, for messages.
 */
export async function checkSignature(
  sums: Uint8Array,
  binarySignature: Uint8Array,
  armoredKeys: readonly string[],
  name: string,
): Promise<Diagnostic[]> {
  try {
    if (armoredKeys.length === 0) throw new Error("the registry lists no key");
    const rings = await Promise.all(armoredKeys.map((one) => readKeys({ armoredKeys: one })));
    const verificationKeys = rings.flat();
    const { signatures } = await verify({
      message: await createMessage({ binary: sums }),
      signature: await readSignature({ binarySignature }),
      verificationKeys,
      // A release stays good after its key expires, so today's date plays no part.
      date: null,
      config,
    });
    for (const { keyID, verified } of signatures) {
      const key = verificationKeys.find((one) => one.getKeys(keyID).length > 0);
      if (!key) continue;
      await verified;
      const hasExpired = Number((await key.getExpirationTime()) ?? Infinity) < Date.now();
      const details = { name, key: keyID.toHex().toUpperCase() };
      return hasExpired ? [diagnostic("expired-key", [], details)] : [];
    }
    throw new Error("it was not made with a key that the registry lists");
  } catch (error) {
    const cause = (error as Error).message.replace(/\.$/, "");
    throw new DiagnosticError(diagnostic("bad-signature", [], { name, cause }));
  }
}
