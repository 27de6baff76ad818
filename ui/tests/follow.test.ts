import { fireEvent, screen, within } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { beforeEach, expect, test } from 'vitest';
import type {
  ConversationWrite,
  Failure,
  FollowWrite,
  LessonState,
  Nudge,
  NudgeState,
  OpenItem,
  Remark,
  Review,
} from '../src/protocol';
import { conversation, DISK_FULL, FakeSkippy, message, refuse, settle } from './fake';
import { choose, goTo, pick, press, set, show, stopTheClock } from './person';

const AT = '2026-03-05T19:00:00Z';
const WRITE = '/api/follow-through-write';
const STALE: Failure = { code: 'invalid', message: 'That nudge is no longer held.' };
const UNREVIEWED: Review = { handOver: '', rating: null, theirRating: null, mistakes: [] };

function remark<Body>(id: string, body: Body): Remark<Body> {
  return { id, conversationId: 'kitchen', title: 'The party', at: AT, ...body };
}

function nudge(id: string, state: NudgeState, rest: Partial<Remark<Nudge>> = {}): Remark<Nudge> {
  const text = state === 'silent' ? null : `Any news of the ${id}?`;
  return {
    ...remark(id, { itemId: id, owed: `Order the ${id}.`, text, state, right: null }),
    ...rest,
  };
}

const lesson = (text: string, state: LessonState) => remark(text, { text, state });

function item(owed: string, holder: string | null, due: string): OpenItem {
  return {
    id: owed,
    household: 1,
    conversationId: 'kitchen',
    holder,
    owed,
    due,
    opened: AT,
    status: 'open',
  };
}

/** A Skippy who does as each write says. */
function following(owner = true) {
  const skippy = new FakeSkippy();
  const { follow } = skippy;
  skippy.me.owner = skippy.view.canChange = owner;
  const amend = (id: string, change: object) => {
    const all = [...follow.items, ...follow.nudges, ...follow.lessons];
    Object.assign(all.find((it) => it.id === id) ?? {}, change);
  };
  skippy.routes[`POST ${WRITE}`] = (body) => {
    const write = body as FollowWrite;
    if (write.action === 'handle') amend(write.id, { status: 'handled' });
    if (write.action === 'send') amend(write.id, { state: 'sent' });
    if (write.action === 'withdraw') amend(write.id, { state: 'withdrawn' });
    if (write.action === 'rate') amend(write.id, { right: write.right });
    if (write.action === 'lesson') amend(write.id, { state: write.state });
    if (write.action === 'rateConversation') {
      follow.reviews = [remark('r', { ...UNREVIEWED, theirRating: write.rating })];
    }
    return follow;
  };
  return skippy;
}

function inKitchen() {
  const skippy = following();
  skippy.conversations = [conversation('kitchen')];
  skippy.routes['POST /api/conversation-write'] = (body) => {
    skippy.conversations = [
      conversation('kitchen', (body as ConversationWrite).action === 'close'),
    ];
  };
  return skippy;
}

async function settings(skippy = following()) {
  await show(skippy, 'settings');
  await choose('Follow-through');
  return skippy;
}

async function pressIn(group: string | RegExp, name: string) {
  await userEvent.click(
    within(screen.getByRole('group', { name: group })).getByRole('button', { name }),
  );
  await settle();
}

async function flip(name: RegExp) {
  await userEvent.click(screen.getByRole('switch', { name }));
  await settle();
}

const tab = () => screen.getByTestId('tab-inbox');
const strip = () => screen.getByTestId('status-strip');
const region = (name: string) => screen.queryByRole('region', { name });
const saved = (skippy: FakeSkippy) => skippy.view.settings.followThrough;

beforeEach(stopTheClock);

test('only a held nudge counts, until it is sent or dismissed', async () => {
  const skippy = await show(following());
  skippy.follow.nudges = [
    nudge('cake', 'held'),
    nudge('hats', 'held'),
    nudge('clown', 'preview'),
    nudge('tent', 'silent'),
    nudge('pony', 'withdrawn'),
  ];
  await skippy.announce({ type: 'followThroughChanged' });
  expect(tab()).toHaveAccessibleName('Inbox, 2 waiting');

  await goTo('inbox');
  expect(screen.getByText('Preview, not sent').closest('li')).toHaveTextContent('clown');
  expect(screen.getAllByRole('button', { name: 'Send' })).toHaveLength(2);
  await pressIn(/cake/, 'Send');
  await pressIn(/hats/, 'Dismiss');
  expect(skippy.posted(WRITE)).toEqual([
    { action: 'send', id: 'cake' },
    { action: 'withdraw', id: 'hats' },
  ]);
  expect(tab()).toHaveAccessibleName('Inbox');
  expect(region('Was he right?')).toHaveTextContent('He said: Any news of the cake?');
  expect(region('Was he right?')).toHaveTextContent('He said nothing about: Order the tent.');
  expect(screen.queryByText(/hats|pony/)).toBeNull();
});

test('a nudge that went stale says so, and does not pass for sent', async () => {
  const skippy = following();
  skippy.follow.nudges = [nudge('cake', 'held')];
  await show(skippy, 'inbox');
  skippy.follow.nudges = [nudge('cake', 'withdrawn')];
  skippy.routes[`POST ${WRITE}`] = refuse(STALE);
  await press('Send');
  expect(screen.queryByText(/cake/)).toBeNull();
  expect(screen.getByRole('alert')).toHaveTextContent(STALE.message);
});

test('a held nudge goes when its conversation goes on, and with the persona', async () => {
  const skippy = following();
  skippy.follow.nudges = [nudge('cake', 'held'), nudge('hats', 'held')];
  await show(skippy);
  skippy.follow.nudges.pop();
  await skippy.announce({ type: 'conversationChanged', conversationId: 'kitchen' });
  expect(tab()).toHaveAccessibleName('Inbox, 1 waiting');

  skippy.routes['GET /api/follow-through'] = refuse(DISK_FULL);
  skippy.me.persona = 'work';
  await skippy.announce({ type: 'peopleChanged' });
  expect(tab()).toHaveAccessibleName('Inbox');
  await goTo('inbox');
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  expect(screen.queryByText('Nothing is waiting')).toBeNull();
});

test.each(['preview', 'sent', 'silent'] as const)(
  'a %s call is rated at one tap, and stays until the person leaves',
  async (state) => {
    const skippy = following();
    skippy.follow.nudges = [
      nudge('cake', state),
      nudge('hats', state, { right: true }),
      nudge('tent', state, { at: '2026-02-20T09:00:00Z' }),
    ];
    await show(skippy, 'inbox');
    await press('Wrong call');
    await press('Right call');
    expect(skippy.posted(WRITE)).toEqual(
      [false, true].map((right) => ({ action: 'rate', id: 'cake', right })),
    );
    expect(screen.getByRole('button', { pressed: true })).toHaveAccessibleName('Right call');

    await goTo('talk');
    await goTo('inbox');
    expect(screen.getByText('Nothing is waiting')).toBeVisible();
  },
);

test('the owner accepts or declines a lesson', async () => {
  const skippy = following();
  skippy.follow.lessons = [
    lesson('Ask first.', 'proposed'),
    lesson('Shout.', 'proposed'),
    lesson('Be brief.', 'accepted'),
  ];
  await show(skippy, 'inbox');
  expect(tab()).toHaveAccessibleName('Inbox, 2 waiting');
  await pressIn('Ask first.', 'Accept');
  await pressIn('Shout.', 'Decline');
  expect(skippy.follow.lessons.map(({ state }) => state)).toEqual([
    'accepted',
    'declined',
    'accepted',
  ]);
  expect(tab()).toHaveAccessibleName('Inbox');
});

test('a member passes a lesson on, and it then waits for the owner', async () => {
  const skippy = following(false);
  skippy.follow.lessons = [lesson('Ask first.', 'private')];
  await show(skippy, 'inbox');
  expect(tab()).toHaveAccessibleName('Inbox, 1 waiting');
  expect(screen.queryByRole('button', { name: 'Accept' })).toBeNull();
  await press('Pass on to the owner');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'lesson', id: 'Ask first.', state: 'proposed' }]);
  expect(tab()).toHaveAccessibleName('Inbox');

  await goTo('settings');
  await choose('Follow-through');
  expect(region('Lessons')).toHaveTextContent('Ask first. Waiting for the owner');
});

test('what is still open is listed by holder, on the person’s clock', async () => {
  const skippy = following();
  skippy.follow.items = [
    item('Ring Gran.', 'Ana', '2026-03-06T21:00:00Z'),
    item('Find a baker.', null, '2026-03-06T04:30:00Z'),
    item('Pay the club.', 'Ana', '2026-03-06T05:00:00Z'),
    { ...item('Book the vet.', 'Ben', AT), status: 'expired' },
  ];
  await show(skippy, 'inbox');
  expect(region('Still open')?.textContent.replace(/\s+/g, '')).toBe(
    `Still open Skippy Find a baker. Today, 5:30 PM Done
     Ana Pay the club. Today, 6 PM Done Ring Gran. Tomorrow, 10 AM Done`.replace(/\s+/g, ''),
  );
  expect(tab()).toHaveAccessibleName('Inbox');
  await press('Done: Find a baker.');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'handle', id: 'Find a baker.' }]);
  expect(screen.queryByRole('heading', { name: 'Skippy' })).toBeNull();
});

test('the owner sets the mode, the hours, the budget and the switches', async () => {
  const skippy = await settings();
  expect(screen.getByLabelText('Quiet from')).toHaveValue('21:00');
  await choose(/^Supervised/);
  await set('Quiet from', '22:30');
  await set('Quiet until', '07:00');
  await set('Most nudges a day, for each person or group', '0');
  for (const name of [/^Send a daily digest/, /^Reflection/, /^Drift/, /^Chains/]) await flip(name);
  await set('Digest time', '18:15');
  expect(saved(skippy)).toEqual({
    mode: 'supervised',
    quietFrom: '22:30:00',
    quietUntil: '07:00:00',
    dailyBudget: 0,
    digestAt: '18:15:00',
    reflects: false,
    drift: true,
    chains: true,
  });
  await flip(/^Send a daily digest/);
  expect(saved(skippy).digestAt).toBeNull();
});

test('a budget out of range and an empty time are not saved', async () => {
  const skippy = await settings();
  for (const budget of ['21', '-1', '1.5', '']) {
    await set('Most nudges a day, for each person or group', budget);
  }
  await set('Quiet from', '');
  await fireEvent.blur(screen.getByLabelText('Quiet from'));
  expect(skippy.posted('/api/settings')).toEqual([]);
  expect(screen.getByLabelText('Quiet from')).toHaveValue('21:00');
});

test('a member cannot change the settings, but can withdraw a lesson of theirs', async () => {
  const skippy = following(false);
  skippy.follow.lessons = [lesson('Be brief.', 'accepted'), lesson('Shout.', 'declined')];
  await settings(skippy);
  expect(screen.getByRole('radio', { name: /^Live/ })).toBeDisabled();
  for (const each of screen.getAllByRole('switch')) expect(each).toBeDisabled();
  await press('Withdraw');
  expect(skippy.posted(WRITE)).toEqual([]);
  await press('Withdraw');
  expect(skippy.posted(WRITE)).toEqual([{ action: 'lesson', id: 'Be brief.', state: 'declined' }]);
  expect(region('Lessons')).toBeNull();
});

test('each part of how it has gone appears once there is something in it', async () => {
  const skippy = await settings();
  for (const name of ['Right calls', 'Lessons', 'Reviews', 'Purposes', 'Chains']) {
    expect(region(name)).toBeNull();
  }

  const mistakes = [{ kind: 'assumption', what: 'Took it for Saturday.' } as const];
  Object.assign(skippy.follow, {
    rightCalls: 7,
    ratedCalls: 8,
    reviews: [
      remark('r', { handOver: 'No baker yet.', rating: 3, theirRating: 4, mistakes }),
      ...['1', '2', '3', '4', '5'].map((id) =>
        remark(id, { ...UNREVIEWED, handOver: `Note ${id}` }),
      ),
    ],
    purposes: [
      remark('p', {
        text: 'Plan it',
        theirDrifts: ['Football'],
        hisDrifts: ['Weather'],
        checkIn: null,
      }),
    ],
    chains: [remark('c', { thing: 'Candles', link: 'bought', nextBy: '2026-03-06T21:00:00Z' })],
  });
  await skippy.announce({ type: 'followThroughChanged' });
  expect(region('Right calls')).toHaveTextContent('87% 7 of 8 rated calls');
  for (const words of [
    'The party',
    'Auditor: 3 of 5 · You: 4 of 5',
    'No baker yet.',
    'Wrong assumption: Took it for Saturday.',
  ]) {
    expect(region('Reviews')).toHaveTextContent(words);
  }
  expect(region('Reviews')).not.toHaveTextContent('Note 5');
  await press('Show earlier reviews');
  expect(region('Reviews')).toHaveTextContent('Note 5');
  expect(screen.getByRole('list', { name: 'Where You strayed' })).toHaveTextContent(/^Football$/);
  expect(screen.getByRole('list', { name: 'Where Skippy strayed' })).toHaveTextContent(/^Weather$/);
  expect(screen.getByRole('listitem', { current: 'step' })).toHaveTextContent('Bought');
  expect(region('Chains')).toHaveTextContent('Tomorrow, 10 AM');
});

test('the strip keeps up without being announced, and leaves out what does not apply', async () => {
  const skippy = await show(inKitchen());
  expect(skippy.requests.map(({ path }) => path)).toContain('/api/status?conversationId=kitchen');
  expect(strip()).toHaveTextContent(/^Skippy · 0 turns$/);

  Object.assign(skippy.status, { turns: 1, spentToday: 0.42, nudgeBudget: 0, lastWrite: 'landed' });
  await skippy.announce({ type: 'conversationChanged', conversationId: 'kitchen' });
  expect(strip()).toHaveTextContent(
    '1 turn · $0.42 of $5.00 · 0 of 0 nudges · The last change: Saved',
  );

  Object.assign(skippy.status, { lastWrite: 'failed', troubles: ['Slack refused the token.'] });
  await skippy.announce({ type: 'followThroughChanged' });
  await press('1 trouble');
  expect(strip()).toHaveTextContent(/Not saved.*Slack refused the token/);
  const live = '[aria-live], [role=status], [role=alert]';
  expect([strip().closest(live), strip().querySelector(live)]).toEqual([null, null]);

  skippy.routes['GET /api/status'] = refuse(DISK_FULL);
  await skippy.announce({ type: 'settingsChanged' });
  expect(strip()).toHaveTextContent(/^$/);
});

test('Close works at the first tap, and a rating is then offered', async () => {
  const skippy = await show(inKitchen());
  await press(/^Actions for/);
  await press('Close');
  expect(skippy.conversations[0]?.closed).toBe(true);
  await pressIn('How did “About kitchen” go?', '4 of 5');
  expect(skippy.posted(WRITE)).toEqual([
    { action: 'rateConversation', conversationId: 'kitchen', rating: 4 },
  ]);
  expect(screen.queryByRole('group', { name: /^How did/ })).toBeNull();
});

test('the offer outlasts a refusal, and can be waved away', async () => {
  const skippy = await show(inKitchen());
  skippy.routes[`POST ${WRITE}`] = refuse(DISK_FULL);
  await press(/^Actions for/);
  await press('Close');
  await press('2 of 5');
  expect(screen.getByRole('alert')).toHaveTextContent(DISK_FULL.message);
  await press('Not now');
  expect(screen.queryByRole('group', { name: /^How did/ })).toBeNull();
});

test('a conversation that was rated on its row is not asked about again', async () => {
  await show(inKitchen());
  await press(/^Actions for/);
  await press('5 of 5');
  expect(screen.getByRole('button', { name: '5 of 5' })).toHaveAttribute('aria-pressed', 'true');
  await press('Close');
  expect(screen.queryByRole('group', { name: /^How did/ })).toBeNull();
});

test('a nudge arrives in Talk with no question, and so with nothing to explain', async () => {
  const skippy = await show(inKitchen());
  skippy.messages = [message(1, 'n', 'assistant', 'Any news of the cake?')];
  await skippy.announce({ type: 'conversationChanged', conversationId: 'kitchen' });
  expect(screen.getByRole('log')).toHaveTextContent('Any news of the cake?');
  expect(screen.queryByTestId('ask-why')).toBeNull();
});

test('a language is chosen by its name, and can be cleared', async () => {
  const skippy = new FakeSkippy();
  skippy.me.language = 'qq';
  await show(skippy, 'settings');
  await choose('People');
  expect(screen.getByLabelText('Language')).toHaveValue('qq');
  expect(screen.getAllByText('Hebrew')).toHaveLength(1);
  await pick('Language', 'French');
  await pick('Language', 'No preference');
  expect(skippy.posted('/api/me')).toEqual([{ language: 'fr' }, { language: '' }]);
});
