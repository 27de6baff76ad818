/** 128 random bits. `crypto.randomUUID` would do, but a page served over plain HTTP lacks it. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
