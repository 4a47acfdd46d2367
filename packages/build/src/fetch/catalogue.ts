import { defineCatalogue } from "@corbel/diagnostics";

const UNTRUSTED = "Nothing was run. Tell whoever publishes or mirrors it.";

/** What can go wrong in downloading a file, in checking it, and in pinning it. */
export const diagnostic = defineCatalogue("fetch", {
  "refused-url": {
    severity: "error",
    summary: "A download is not over https, or `CORBEL_OFFLINE` forbids it.",
    message: ({ url, reason }: { url: string; reason: string }) =>
      `${url} was not requested: ${reason}.`,
  },
  "request-failed": {
    severity: "error",
    summary: "A server cannot be reached, or keeps answering with an error.",
    message: ({ url, cause }: { url: string; cause: string; hint?: string | undefined }) =>
      `Cannot download ${url}: ${cause}.`,
    hint: ({ hint }: { hint?: string | undefined }) => hint,
  },
  "bad-answer": {
    severity: "error",
    summary: "A registry or a mirror answers with something that its protocol does not allow.",
    message: ({ url, fault }: { url: string; fault: string }) =>
      `The answer from ${url} cannot be used: ${fault}.`,
  },
  "cannot-cache": {
    severity: "error",
    summary: "The download cache is full, or cannot be written.",
    message: ({ folder, cause }: { folder: string; cause: string }) =>
      `Cannot write to the download cache in ${folder}: ${cause}`,
    hint: () => "Make room there, or set CORBEL_CACHE_DIR to another folder.",
  },
  "wrong-hash": {
    severity: "error",
    summary: "A download does not have the hash that was published for it.",
    message: ({ name, found, wanted }: { name: string; found: string; wanted: string }) =>
      `${name} has the hash ${found}, but was published with ${wanted}.`,
    hint: () => UNTRUSTED,
  },
  "bad-signature": {
    severity: "error",
    summary: "A provider's checksums are not signed by a key that its registry lists.",
    message: ({ name, cause }: { name: string; cause: string }) =>
      `The signature on the checksums of ${name} is not valid: ${cause}.`,
    hint: () => UNTRUSTED,
  },
  unsigned: {
    severity: "warning",
    summary: "OpenTofu's registry has no signing key for a provider.",
    message: ({ name }: { name: string }) =>
      `The registry has no signing key for ${name}, so only its checksums were checked.`,
  },
  "expired-key": {
    severity: "warning",
    summary: "A provider's signature is right, but its key has expired.",
    message: ({ name, key }: { name: string; key: string }) =>
      `${name} is signed with the key ${key}, which has expired.`,
  },
  "registry-notice": {
    severity: "warning",
    summary: "A registry has something to say about a provider, such as that it has moved.",
    message: ({ address, text }: { address: string; text: string }) =>
      `The registry says of ${address}: ${text}`,
  },
  "bad-archive": {
    severity: "error",
    summary: "An archive is damaged, leads out of its folder, is too large, or has no provider.",
    message: ({ name, fault }: { name: string; fault: string }) =>
      `${name} cannot be used: ${fault}.`,
  },
  "missing-platform": {
    severity: "warning",
    summary: "`--platform all` includes a platform that the provider is not published for.",
    message: ({ name, platforms }: { name: string; platforms: readonly string[] }) =>
      `${name} has no binary for ${platforms.join(", ")}.`,
  },
  "bad-lock": {
    severity: "error",
    summary: "`corbel.lock.json` is damaged, or was written by a newer Corbel.",
    message: ({ expected }: { expected: string; hint?: string | undefined }) =>
      `The lock file must have ${expected} here.`,
    hint: ({ hint }: { hint?: string | undefined }) =>
      hint ?? "Restore the file, or delete it to choose versions afresh.",
  },
  "pin-conflict": {
    severity: "error",
    summary: "The version in `corbel.lock.json` does not meet the constraint that was given.",
    message: ({ lock, name, constraint }: { lock: string; name: string; constraint: string }) =>
      `${lock} pins ${name}, which does not meet "${constraint}".`,
    hint: () => "Add --upgrade to move the pin.",
  },
  "pin-moved": {
    severity: "error",
    summary: "Another run changed a provider's entry in `corbel.lock.json` during this one.",
    message: ({ lock, address }: { lock: string; address: string }) =>
      `The pin of ${address} in ${lock} changed while it was being fetched.`,
    hint: () => "Run the command again.",
  },
  "changed-bytes": {
    severity: "error",
    summary: "A provider does not have the hash that `corbel.lock.json` pins for it.",
    message: (details: { lock: string; name: string; found: string; wanted: string }) =>
      `${details.name} has the hash ${details.found}, but ${details.lock} pins ${details.wanted}.`,
    hint: ({ lock }: { lock: string }) =>
      `Nothing was run. If you trust these bytes, delete the provider's entry from ${lock}.`,
  },
  "unpacked-pin": {
    severity: "error",
    summary: "The lock has only the hash of a platform's zip, and a mirror has it unpacked.",
    message: ({ lock, name }: { lock: string; name: string }) =>
      `${lock} pins only the zip of ${name}, so an unpacked copy cannot be checked.`,
    hint: () => "Fetch that platform once from the registry or a packed mirror, with --platform.",
  },
  "not-pinned": {
    severity: "warning",
    summary: "An unpacked provider was used where it lies, with no entry in `corbel.lock.json`.",
    message: ({ lock, name, place }: { lock: string; name: string; place: string }) =>
      `${name} was taken unchecked from ${place}, and is not pinned in ${lock}.`,
    hint: () =>
      "Add --upgrade to pin it. For a provider that you keep rebuilding, give its binary's path.",
  },
  "new-platform": {
    severity: "warning",
    summary: "A pinned provider was fetched for a platform that the lock had no hash for.",
    message: ({ lock, name }: { lock: string; name: string }) =>
      `${lock} had no hash for ${name}, so the one that was found is pinned.`,
    hint: () => "Commit the lock file. --platform pins several platforms in one run.",
  },
});
