// Keeps the Hub's own files, so that it opens with no network and a message can wait in it. Nothing
// under /api is ever kept.

interface WorkerEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const KEPT = 'hub';
const PATIENCE_MS = 4000;

addEventListener('install', (event) => (event as WorkerEvent).waitUntil(freshPage()));

addEventListener('fetch', (given) => {
  const event = given as WorkerEvent;
  const { pathname } = new URL(event.request.url);
  if (pathname === '/') {
    event.respondWith(freshPage().catch(async () => (await caches.match('/')) ?? Response.error()));
  } else if (pathname.startsWith('/assets/')) {
    event.respondWith(asset(pathname));
  }
});

/** A page that has changed names other assets, so those of the last one go, once these are kept. */
async function freshPage(): Promise<Response> {
  const page = await fetch('/', { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!page.ok) throw new Error(page.statusText);
  const html = await page.clone().text();
  if (html !== (await (await caches.match('/'))?.text())) {
    const [kept, needed] = [
      await caches.open(KEPT),
      html.match(/\/assets\/[^"]+/g) ?? ([] as string[]),
    ];
    const old = await kept.keys();
    await kept.addAll(needed);
    await kept.put('/', page.clone());
    const isNeeded = ({ url }: Request): boolean =>
      ['/', ...needed].includes(new URL(url).pathname);
    await Promise.all(old.filter((it) => !isNeeded(it)).map((it) => kept.delete(it)));
  }
  return page;
}

async function asset(path: string): Promise<Response> {
  const kept = await caches.match(path);
  if (kept) return kept;
  const fetched = await fetch(path);
  if (fetched.ok) await (await caches.open(KEPT)).put(path, fetched.clone());
  return fetched;
}
