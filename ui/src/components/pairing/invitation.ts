/** What a pairing link put after the `#`. */
export interface Invited {
  code: string;
  fingerprint: string | null;
}

export function readInvitation(): Invited {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { code: fields.get('code') ?? '', fingerprint: fields.get('fingerprint') };
}

/** In pairs, as a phone shows one. */
export function spaced(fingerprint: string): string {
  return fingerprint.toUpperCase().replace(/..(?!$)/g, '$& ');
}

export function thisDevice(): string {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad says that it is a Mac.
  if (userAgent.includes('Mac') && !userAgent.includes('iPhone') && maxTouchPoints > 1)
    return 'iPad';
  return /iPhone|iPad|Android|Mac/.exec(userAgent)?.[0] ?? 'Computer';
}
