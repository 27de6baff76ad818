import type { Api } from '../api';
import { Task } from './task.svelte';

const MODIFIERS = { ctrlKey: 'Control', altKey: 'Alt', shiftKey: 'Shift', metaKey: 'Super' };
const MAC_NAMES: Record<string, string> = { Alt: 'Option', Super: 'Command' };

/** The keys that reach this window from any program. `failure` says why they do not. */
export class Shortcut extends Task {
  constructor(
    private readonly api: Api,
    private readonly onkeys: (down: boolean) => void,
  ) {
    super();
  }

  take(keys: string | null): void {
    void this.run(() => this.api.takeShortcut(keys, this.onkeys));
  }
}

/** As the settings hold them. Null for a modifier alone, and for keys that typing needs. */
export function keysOf(event: KeyboardEvent): string | null {
  const held = Object.entries(MODIFIERS)
    .filter(([flag]) => event[flag as keyof typeof MODIFIERS])
    .map(([, name]) => name);
  const isModifier = /^(Control|Alt|Shift|Meta|OS)/.test(event.code);
  const isSpare = held.some((name) => name !== 'Shift') || /^F\d+$/.test(event.code);
  return isSpare && !isModifier ? [...held, event.code].join('+') : null;
}

/** As the keyboard has them. */
export function nameKeys(keys: string): string {
  const names = navigator.userAgent.includes('Mac') ? MAC_NAMES : {};
  const name = (key: string): string => names[key] ?? key.replace(/^(Key|Digit)/, '');
  return keys.split('+').map(name).join(' + ');
}
