import { screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { beforeEach, expect, test } from 'vitest';
import type { Occurrence } from '../src/protocol';
import { EventForm } from '../src/state/event-form.svelte';
import { FakeSkippy, receipt, refuse } from './fake';
import { press, show, stopTheClock, titles } from './person';

beforeEach(stopTheClock);

function event(
  title: string,
  from: string,
  to: string,
  rest: Partial<Occurrence> = {},
): Occurrence {
  const allDay = from.length === 10;
  const [start, end] = allDay ? [from, to] : [`${from}:00+13:00`, `${to}:00+13:00`];
  const plain = { location: null, family: false, repeats: null, clashes: false };
  return { id: title, title, start, end, allDay, ...plain, ...rest };
}

const SWIM = event('Swim', '2026-03-24T16:00', '2026-03-24T17:00', { repeats: 'every Tuesday' });

/** What is sent once `edit` has been made. */
async function saved(opened: Occurrence | null, edit: (form: EventForm) => void) {
  const skippy = new FakeSkippy();
  skippy.routes['POST /api/calendar-write'] = () => receipt('r');
  skippy.routes['GET /api/calendar-event'] = () => ({
    ...SWIM,
    start: '2026-03-10T16:00:00+13:00',
  });
  const form = new EventForm(skippy.api, opened, { day: '2026-03-06', time: '23:30' });
  edit(form);
  await form.save();
  return skippy.posted('/api/calendar-write')[0];
}

test('an event shows on each day that it takes up, and not on the one that it ends at', async () => {
  const skippy = new FakeSkippy();
  skippy.routes['GET /api/calendar'] = (_, query) =>
    query.get('from') === '2026-03-02' && query.get('to') === '2026-03-09'
      ? [
          event('Camp', '2026-03-05', '2026-03-07'),
          event('Film', '2026-03-06T22:00', '2026-03-07T00:00'),
          event('Ferry', '2026-03-06T23:00', '2026-03-07T06:00'),
        ]
      : [];
  await show(skippy, 'today');
  expect(titles()).toEqual(['Camp', 'Film', 'Ferry']);
  await press(/Saturday,? 7 March, 1 event/);
  expect(titles()).toEqual(['Ferry']);
  await press('The week after');
  expect(skippy.requests.at(-1)?.path).toBe('/api/calendar?from=2026-03-09&to=2026-03-16');
  expect(screen.getByText(/Nothing is planned/)).toBeVisible();
});

test('a new event keeps its hour as its start is typed, past midnight too', async () => {
  const write = await saved(null, (form) => {
    for (const day of ['', '0002-03-31', '2026-03-31']) form.moveStart({ day });
  });
  expect(write).toMatchObject({ start: '2026-03-31T23:30', end: '2026-04-01T00:30' });
});

test('an all-day event is written by its last day', async () => {
  const write = await saved(event('Camp', '2026-03-05', '2026-03-07'), (form) => {
    expect(form.end.day).toBe('2026-03-06');
    form.end = { ...form.end, day: '2026-03-08' };
  });
  expect(write).toEqual({ action: 'change', id: 'Camp', end: '2026-03-08' });
});

test('moving one of a series names that one, and leaves what belongs to them all', async () => {
  const write = await saved(SWIM, (form) => {
    form.family = true;
    form.repeat = 'daily';
    form.moveStart({ time: '18:00' });
  });
  expect(write).toEqual({
    action: 'change',
    id: 'Swim',
    which: SWIM.start,
    start: '2026-03-24T18:00',
  });
});

test.each([
  ['time', { time: '18:00' }, '18:00'],
  ['day', { day: '2026-03-25' }, '2026-03-11T16:00'],
])('a series given a new %s from a later week does not jump to that week', async (_, to, start) => {
  const write = await saved(SWIM, (form) => {
    form.scope = 'all';
    form.moveStart(to);
  });
  expect(write).toEqual({ action: 'change', id: 'Swim', which: 'all', start });
});

test('a file is sent byte for byte, and a refusal shows its line', async () => {
  const skippy = await show(new FakeSkippy(), 'today');
  skippy.routes['POST /api/calendar-import'] = refuse({
    code: 'invalid',
    message: 'Line 3 is cut.',
  });
  await press('Import');
  const file = new File([Uint8Array.of(0xff, 0xfe, 0x42, 0)], 'school.ics');
  await userEvent.upload(screen.getByLabelText('Choose a file'), file);
  expect(await screen.findByRole('alert')).toHaveTextContent('Line 3 is cut.');
  expect(skippy.posted('/api/calendar-import')).toEqual([{ base64: '//5CAA==', family: false }]);
});
