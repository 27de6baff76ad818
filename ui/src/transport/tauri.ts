import { Channel, invoke } from '@tauri-apps/api/core';
import { newId } from '../id';
import type { Transport } from './transport';

export const tauriTransport: Transport = {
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

  takeShortcut: (keys, onKeys) => invoke('take_shortcut', { keys, presses: new Channel(onKeys) }),
};
