/** One call of a route in docs/routes.md. A query is part of the path. */
export interface Route {
  method: 'GET' | 'POST';
  path: string;
  body: unknown;
}

export interface Pairing {
  /** A browser is at the Hub already, and needs only the code. An app needs the whole link. */
  readonly by: 'code' | 'link';
  pair(codeOrLink: string, label: string): Promise<void>;
  /** Reads a link with the camera, whose picture is behind the page until `signal` stops it. */
  readonly scan?: (signal: AbortSignal) => Promise<string>;
}

/** What a menu asks for. */
export type MenuCommand =
  'talk' | 'today' | 'board' | 'inbox' | 'settings' | 'new' | 'call' | 'show' | 'close';

/** What only a computer's app can do. */
export interface Desktop {
  takeCommands(onCommand: (command: MenuCommand) => void): Promise<void>;
  showWindow(): Promise<void>;
  /** Changes it if asked to, and says how it stands. */
  startsAtLogin(wanted?: boolean): Promise<boolean>;
}

/** The front end's only way to Skippy. Each method rejects with a `Failure` when refused. */
export interface Transport {
  /** This is the app on the machine where Skippy lives. */
  readonly atHome: boolean;
  /** This is the phone's app, whose page cannot save a file by itself. */
  readonly phone?: boolean;
  /** How a device that is not at home gets in. */
  readonly pairing?: Pairing;
  readonly desktop?: Desktop;
  /** Resolves to the route's JSON answer. */
  request(route: Route): Promise<unknown>;
  /** Resolves when the stream ends, or once `signal` has closed it. No event follows an abort. */
  stream(route: Route, onEvent: (event: unknown) => void, signal: AbortSignal): Promise<void>;
  /** Hands a file to the system. Resolves to where it was saved, if the person must be told. */
  openFile(id: string): Promise<string | null>;
  /** Takes keys from every program, in place of the last ones. Null takes none. */
  takeShortcut(keys: string | null, onKeys: (down: boolean) => void): Promise<void>;
}
