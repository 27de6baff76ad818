import { Channel, invoke } from '@tauri-apps/api/core';
import { Format, cancel, requestPermissions, scan } from '@tauri-apps/plugin-barcode-scanner';
import { Refusal } from '../failure';
import { newId } from '../id';
import type { Desktop, Pairing, Transport } from './transport';

/** What the app says of itself. */
export interface Shell {
  atHome: boolean;
  phone: boolean;
}

const desktop: Desktop = {
  takeCommands: (onCommand) => invoke('take_commands', { commands: new Channel(onCommand) }),
  showWindow: () => invoke('show_window'),
  startsAtLogin: (wanted) => invoke('starts_at_login', { wanted }),
};

const byPastedLink: Pairing = {
  by: 'link',
  pair: (link, label) => invoke('pair', { link, label }),
};

const byCamera: Pairing = {
  by: 'link',

  async pair(link, label) {
    await byPastedLink.pair(link, label);
    // Reminders are in the Inbox whatever the answer.
    void invoke('plugin:notification|request_permission');
  },

  async scan(signal) {
    if ((await requestPermissions()) !== 'granted') {
      throw new Refusal('forbidden', 'Skippy may not use the camera. Allow it, or paste the link.');
    }
    signal.addEventListener('abort', () => void cancel());
    return (await scan({ formats: [Format.QRCode], windowed: true })).content;
  },
};

export const tauriTransport = ({ atHome, phone }: Shell): Transport => ({
  atHome,
  phone,
  pairing: atHome ? undefined : phone ? byCamera : byPastedLink,
  desktop: phone ? undefined : desktop,
  request: (route) => invoke('request', { ...route }),

  async stream(route, onEvent, signal) {
    if (signal.aborted) return;
    const id = newId();
    const events = new Channel();
    const outcome = new Promise<'ended' | 'aborted'>((resolve) => {
      signal.addEventListener('abort', () => resolve('aborted'), { once: true });
      events.onmessage = (event) => {
        if (event === null) resolve('ended');
        else if (!signal.aborted) onEvent(event);
      };
    });

    // The shell knows the id only once the stream is open, so an earlier abort has to wait.
    await invoke('stream', { id, ...route, events });
    if ((await outcome) === 'aborted') await invoke('close_stream', { id });
  },

  openFile: (id) => invoke('open_file', { id }),

  async takeShortcut(keys, onKeys) {
    if (!phone) await invoke('take_shortcut', { keys, presses: new Channel(onKeys) });
  },
});
