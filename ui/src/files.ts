import { Refusal } from './failure';
import type { FileInfo } from './protocol';

/** Refuses at once what Skippy would refuse only after it had all been read and sent. */
export async function bytesOf(file: File, largestMb: number): Promise<Uint8Array> {
  if (file.size > largestMb * 2 ** 20) {
    const message = `${file.name} is over ${largestMb} MB. Send it in parts.`;
    throw new Refusal('tooLarge', message);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** UTF-8, or UTF-16 as Windows saves it. Anything else is refused, not garbled. */
export function toText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const little = (first === 0xff && second === 0xfe) || second === 0;
  const big = (first === 0xfe && second === 0xff) || first === 0;
  try {
    return new TextDecoder(little ? 'utf-16le' : big ? 'utf-16be' : 'utf-8', {
      fatal: true,
    }).decode(bytes);
  } catch {
    throw new Refusal('invalid', 'That file is not UTF-8 text. Save it as UTF-8, and try again.');
  }
}

export function toBase64(bytes: Uint8Array): string {
  // In pieces, as a function takes only so many arguments.
  const PIECE = 8192;
  let binary = '';
  for (let from = 0; from < bytes.length; from += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(from, from + PIECE));
  }
  return btoa(binary);
}

/** Hands a file to the browser, which saves it among the person's downloads. */
export function save(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  // WebKit reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** What stands for the words of a message that has only files. */
export function namesOf(files: FileInfo[]): string {
  return files.map(({ name }) => name).join(', ');
}
