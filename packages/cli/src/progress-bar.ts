import type { DownloadProgress } from "@corbel/build";

const WIDTH = 20;

/** One line for a download. Its name comes last, where a narrow terminal cuts it. */
export function progressBar({ name, received, total }: DownloadProgress): string {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  if (total === undefined) return `${megabytes(received)} MB of ${name}`;
  const bar = "#".repeat(Math.floor((WIDTH * received) / total)).padEnd(WIDTH, "-");
  return `[${bar}] ${megabytes(received)}/${megabytes(total)} MB of ${name}`;
}
