export type Packet = string | ArrayBuffer;

const HEARTBEAT_MS = 250;
/** A new socket is then quicker than waiting for the old one to recover. */
const PATIENCE_MS = 2000;
const CONNECTING_MS = 4000;
const LONGEST_OUTAGE_MS = 60_000;
const PARTING_MS = 1000;

/**
 * Messages that arrive once and in order, however often the socket under them is replaced. The
 * other end is `crates/remote/src/tether.rs`, which says how.
 */
export class Tether {
  #socket: WebSocket | null = null;
  /** The socket has had the other end's count, so messages may go over it. */
  #carrying = false;
  #hasCarried = false;
  #uncounted: Packet[] = [];
  #counted = 0;
  #received = 0;
  #lastHeard = performance.now();
  #deadline = 0;
  /** Sockets in a row that brought no message. */
  #barren = 0;
  readonly #heartbeat = window.setInterval(() => this.#beat(), HEARTBEAT_MS);

  constructor(
    private readonly url: (again: boolean) => string,
    private readonly onpacket: (packet: Packet) => void,
    private readonly onlost: () => void,
  ) {
    this.#connect();
  }

  send(packet: Packet): void {
    this.#uncounted.push(packet);
    if (this.#carrying) this.#socket?.send(packet);
  }

  /** What has been sent gets a moment to arrive. */
  close(): void {
    window.setTimeout(() => this.#stop(), PARTING_MS);
  }

  #connect(): void {
    const socket = new WebSocket(this.url(this.#hasCarried));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(String(this.#received));
    socket.onmessage = ({ data }: MessageEvent<Packet>) => this.#take(data);
    socket.onclose = () => this.#letGo();
    this.#socket = socket;
    this.#deadline = performance.now() + CONNECTING_MS;
  }

  #take(packet: Packet): void {
    this.#lastHeard = performance.now();
    const isCount = typeof packet === 'string' && /^\d+$/.test(packet);
    this.#barren = isCount ? this.#barren + Number(!this.#carrying) : 0;
    // A long phrase on a slow network keeps the heartbeats behind it waiting.
    this.#deadline = this.#lastHeard + PATIENCE_MS * 2 ** Math.max(0, this.#barren - 1);
    if (!isCount) {
      this.#received += 1;
      return this.onpacket(packet);
    }
    this.#counted += this.#uncounted.splice(0, Number(packet) - this.#counted).length;
    if (!this.#carrying) for (const waiting of this.#uncounted) this.#socket?.send(waiting);
    this.#carrying = this.#hasCarried = true;
  }

  #beat(): void {
    const now = performance.now();
    if (now > this.#deadline) this.#letGo();
    if (this.#socket) {
      if (this.#carrying) this.#socket.send(String(this.#received));
    } else if (this.#hasCarried && now - this.#lastHeard < LONGEST_OUTAGE_MS) {
      this.#connect();
    } else {
      this.#stop();
      this.onlost();
    }
  }

  #letGo(): void {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#carrying = false;
  }

  #stop(): void {
    clearInterval(this.#heartbeat);
    this.#letGo();
  }
}
