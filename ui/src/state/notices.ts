import type { Api, Listener } from '../api';
import { DISCONNECTED, toFailure } from '../failure';
import type { Failure, Notice } from '../protocol';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;

/** Follows the notices until the signal, opening the stream again whenever it is lost. */
export async function followNotices(
  api: Api,
  { onEvent, signal }: Listener<Notice>,
  onLost: (failure: Failure) => void,
): Promise<void> {
  let waitMs = FIRST_WAIT_MS;
  const receive = (notice: Notice): void => {
    waitMs = FIRST_WAIT_MS;
    onEvent(notice);
  };

  for (;;) {
    const failure = await api
      .notices({ onEvent: receive, signal })
      .then(() => DISCONNECTED, toFailure);
    if (signal.aborted) return;
    onLost(failure);
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS);
  }
}
