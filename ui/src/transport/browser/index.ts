import type { CallControl, CallRequest, FileInfo, Pairing } from '../../protocol';
import type { Transport } from '../transport';
import { BrowserCall } from './call';
import { request, stream } from './http';

/** The Hub's way to Skippy. A call is on this device, so its two routes are answered here. */
export function browserTransport(): Transport {
  let call: BrowserCall | null = null;

  return {
    atHome: false,
    pairing: {
      by: 'code',
      async pair(code, label) {
        await request({
          method: 'POST',
          path: '/pair-browser',
          body: { code, label } satisfies Pairing,
        });
      },
    },

    async request(route) {
      if (route.path !== '/api/call-control') return request(route);
      call?.control(route.body as CallControl);
      return null;
    },

    async stream(route, onEvent, signal) {
      if (route.path !== '/api/call') return stream(route, onEvent, signal);
      if (signal.aborted) return;
      call = new BrowserCall(onEvent, signal);
      await call.hold(route.body as CallRequest);
    },

    async openFile(id) {
      const query = new URLSearchParams({ id }).toString();
      // A download that is refused tells the page nothing, so ask first.
      const file = await request({ method: 'GET', path: `/api/file-info?${query}`, body: null });
      const link = document.createElement('a');
      link.href = `/api/file?${query}`;
      link.download = (file as FileInfo).name;
      link.click();
      return null;
    },

    takeShortcut: () => Promise.resolve(),
  };
}
