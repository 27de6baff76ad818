import { createParser } from 'eventsource-parser';
import { OUT_OF_REACH, Refusal, isFailure } from '../../failure';
import type { Route } from '../transport';

/** Skippy writes to a stream every 15 s. One that is silent for longer went with its network. */
const SILENCE_MS = 40_000;

export async function request(route: Route): Promise<unknown> {
  return (await send(route, 'application/json')).json().catch(outOfReach);
}

export async function stream(
  route: Route,
  onEvent: (event: unknown) => void,
  signal: AbortSignal,
): Promise<void> {
  const lost = new AbortController();
  if (signal.aborted) lost.abort();
  signal.addEventListener('abort', () => lost.abort(), { signal: lost.signal });
  const watch = (): number => window.setTimeout(() => lost.abort(), SILENCE_MS);
  let watchdog = watch();
  const parser = createParser({
    onEvent: ({ data }) => {
      if (!signal.aborted) onEvent(JSON.parse(data));
    },
  });
  try {
    const { body } = await send(route, 'text/event-stream', lost.signal);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    while (reader) {
      const { done, value } = await reader.read().catch(outOfReach);
      if (done) return;
      clearTimeout(watchdog);
      watchdog = watch();
      parser.feed(value);
    }
  } catch (thrown) {
    if (!signal.aborted) throw thrown;
  } finally {
    clearTimeout(watchdog);
    lost.abort();
  }
}

async function send(route: Route, accept: string, signal?: AbortSignal): Promise<Response> {
  const { method, path, body } = route;
  const response = await fetch(path, {
    method,
    headers: { accept, 'content-type': 'application/json' },
    body: method === 'POST' ? JSON.stringify(body) : null,
    signal,
  }).catch(outOfReach);
  if (response.ok) return response;
  // A proxy in front of Skippy answers in its own words when he is not there.
  const answer: unknown = await response.json().catch(outOfReach);
  if (!isFailure(answer)) outOfReach();
  throw new Refusal(answer.code, answer.message);
}

function outOfReach(): never {
  throw new Refusal(OUT_OF_REACH.code, OUT_OF_REACH.message);
}
