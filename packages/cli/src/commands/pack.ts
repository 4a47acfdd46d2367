import { packPlugin } from "@corbel/build";
import { parsePlatforms } from "../flags.ts";
import { printDiagnostics, shellWord, withProgress } from "../terminal.ts";

interface Flags {
  readonly platform?: string;
  readonly out?: string;
  readonly standalone?: boolean;
  readonly node?: string;
  readonly nodeMirror?: string;
}

/** `corbel pack` */
export async function pack(folder: string, { platform, ...flags }: Flags): Promise<void> {
  const platforms = parsePlatforms(platform);
  const { name, version, archives, localArchive, warnings } = await withProgress(
    (onProgress, onDownload) => packPlugin(folder, { ...flags, platforms, onProgress, onDownload }),
  );
  printDiagnostics(warnings);
  for (const archive of archives.values()) console.log(`Wrote ${archive}`);
  if (localArchive === undefined) return;
  console.log(
    `\nInstall it with:\n  pulumi plugin install resource ${name} ${version} --file ${shellWord(localArchive)}`,
  );
}
