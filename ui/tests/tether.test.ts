import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Tether, type Packet } from '../src/transport/browser/tether';

let sockets: FakeSocket[] = [];

class FakeSocket {
  readonly sent: Packet[] = [];
  onopen?: () => void;
  onclose?: (() => void) | null;
  onmessage?: ((event: { data: Packet }) => void) | null;

  constructor(readonly url: string) {
    sockets.push(this);
  }

  send = (packet: Packet) => this.sent.push(packet);
  close = () => undefined;

  gives(...packets: Packet[]) {
    if (this.sent.length === 0) this.onopen?.();
    for (const data of packets) this.onmessage?.({ data });
  }
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers().stubGlobal('WebSocket', FakeSocket);
});
afterEach(() => vi.useRealTimers().unstubAllGlobals());

function open() {
  const [received, lost] = [[] as Packet[], vi.fn()];
  return { tether: new Tether(String, (packet) => received.push(packet), lost), received, lost };
}

test('a socket that goes silent is replaced, and only what did not arrive is sent again', () => {
  const { tether, received } = open();
  sockets[0]?.gives('0', 'first');
  for (const packet of ['a', 'b', 'c']) tether.send(packet);
  sockets[0]?.gives('1');
  vi.advanceTimersByTime(2500);
  tether.send('d');
  sockets[0]?.gives('late');
  sockets[1]?.gives('2', 'late');

  expect(sockets.map(({ url }) => url)).toEqual(['false', 'true']);
  expect(sockets[1]?.sent).toEqual(['1', 'c', 'd']);
  expect(received).toEqual(['first', 'late']);
});

test('it gives up after a minute, and at once if it never got through', () => {
  const { lost } = open();
  sockets[0]?.gives('0');
  vi.advanceTimersByTime(55_000);
  expect(lost).not.toHaveBeenCalled();
  vi.advanceTimersByTime(10_000);
  expect(lost).toHaveBeenCalledOnce();

  const refused = open();
  sockets.at(-1)?.onclose?.();
  vi.advanceTimersByTime(250);
  expect(refused.lost).toHaveBeenCalledOnce();
});
