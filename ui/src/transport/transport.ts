/** One call of a route in docs/routes.md. A query is part of the path. */
export interface Route {
  method: 'GET' | 'POST';
  path: string;
  body: unknown;
}

/** The front end's only way to Skippy. Each method rejects with a `Failure` when refused. */
export interface Transport {
  /** Resolves to the route's JSON answer. */
  request(route: Route): Promise<unknown>;
  /** Resolves when the stream ends, or once `signal` has closed it. No event follows an abort. */
  stream(route: Route, onEvent: (event: unknown) => void, signal: AbortSignal): Promise<void>;
  /** Takes keys from every program, in place of the last ones. Null takes none. */
  takeShortcut(keys: string | null, onKeys: (down: boolean) => void): Promise<void>;
}
