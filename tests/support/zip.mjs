// Zip archives of text, as { name: text }.
import { unzipSync, zipSync } from "fflate";

const mapValues = (parts, change) => Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, change(part)]));

export const unzip = (bytes) => mapValues(unzipSync(bytes), (part) => Buffer.from(part).toString());

/** With `size`, each part claims to unpack to that many bytes. */
export function zip(parts, size) {
  const bytes = Buffer.from(zipSync(mapValues(parts, (part) => Buffer.from(part))));
  if (size === undefined) return bytes;
  // A part's size stands in its own header, and again in the directory.
  for (const [header, offset] of [["PK\x03\x04", 22], ["PK\x01\x02", 24]]) {
    for (const { index } of bytes.toString("latin1").matchAll(header)) bytes.writeUInt32LE(size, index + offset);
  }
  return bytes;
}
