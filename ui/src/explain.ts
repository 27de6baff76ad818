// A turn's trace, in plain words.

import { count, dollars, listed, seconds } from './format';
import { nameOf, TIERS } from './names';
import type { Assessment, Intent, Serving, Tier, TierReason, Tone, Trace } from './protocol';

const tierName = (tier: Tier): string => nameOf(TIERS, tier).toLowerCase();

const REASONS: Record<TierReason, string> = {
  usual: 'Nothing called for more.',
  asked: 'You asked for it.',
  weighty: 'This looked like a decision about health, money or the family.',
  passedUp: 'The everyday model passed it up.',
  fellBack: 'It stood in for the one that was chosen.',
};

const INTENTS: Record<Intent, string> = {
  chat: 'As conversation',
  lookUp: 'As something to look up',
  act: 'As something to do',
  several: 'As several things at once',
  ambiguous: 'As something that could mean more than one thing',
};

const TONES: Record<Tone, string | null> = {
  neutral: null,
  warm: 'warm',
  worried: 'worried',
  annoyed: 'annoyed',
};

export interface Point {
  label: string;
  text: string;
}

export function explain(trace: Trace, topic: string): Point[] {
  const points = [
    { label: 'Answered by', text: answerer(trace) },
    { label: 'Topic', text: topic },
    { label: 'Read', text: reading(trace.assessment) },
    { label: 'Remembered', text: remembered(trace) },
    { label: 'Used', text: used(trace) },
    { label: 'Held back', text: heldBack(trace) },
    { label: 'Goal', text: trace.goal ?? '' },
    { label: 'Took', text: took(trace) },
  ];
  return points.filter(({ text }) => text);
}

/** What went wrong on the way to the answer, even if another model then gave one. */
export function setbacks({ servings, tierReason }: Trace): string[] {
  const failures = servings.flatMap(({ tier, failure }) =>
    failure === null ? [] : `The ${tierName(tier)} model could not answer. ${failure}`,
  );
  const unexplained = tierReason === 'fellBack' && failures.length === 0;
  return unexplained ? ['The model that was chosen could not answer.'] : [...new Set(failures)];
}

function answerer({ servings, tierReason }: Trace): string {
  const last = servings.findLast(({ failure }) => failure === null);
  if (!last) return '';
  const name = last.model ? `, ${last.model}` : '';
  return `The ${tierName(last.tier)} model${name}. ${REASONS[tierReason]}`;
}

function reading(assessment: Assessment | null): string {
  if (!assessment) return 'Not beforehand: the assessment was off, or not ready in time.';
  const { intent, tone, urgency } = assessment;
  const sounded = [TONES[tone], urgency > 0.5 ? 'urgent' : null].filter((it) => it !== null);
  return `${INTENTS[intent]}.${sounded.length > 0 ? ` It sounded ${listed(sounded)}.` : ''}`;
}

function remembered({ window, record, facts }: Trace): string {
  const given = [
    window.length > 0 && count(window.length, 'recent message'),
    record.length > 0 && `${count(record.length, 'message')} from further back`,
    facts.length > 0 && count(facts.length, 'lasting fact'),
  ].filter((it) => it !== false);
  return given.length > 0 ? `${listed(given)}.` : 'Nothing from before.';
}

function used({ toolsFired, toolsOffered }: Trace): string {
  const offered = count(toolsOffered.length, 'tool');
  if (toolsFired.length === 0) return toolsOffered.length > 0 ? `None of ${offered}.` : '';
  const calls = toolsFired.map(
    ({ tool, failed }) => `“${tool.replaceAll('_', ' ')}”${failed ? ' (which failed)' : ''}`,
  );
  const fired = [...new Set(calls)].map((call) => {
    const times = calls.filter((it) => it === call).length;
    return times > 1 ? `${call} ${times} times` : call;
  });
  return `${listed(fired)}, of ${offered}.`;
}

function heldBack({ claimsStopped }: Trace): string {
  if (claimsStopped === 0) return '';
  return `${count(claimsStopped, 'claim')} to have done something that had not been done.`;
}

function took({ servings, totalMs }: Trace): string {
  const sum = (part: (serving: Serving) => number): number =>
    servings.reduce((total, serving) => total + part(serving), 0);
  const [read, cached] = [sum((it) => it.inputTokens), sum((it) => it.cachedTokens)];
  const [written, cost] = [sum((it) => it.outputTokens), sum((it) => it.cost)];
  const price = cost > 0 ? ` and ${dollars(cost)}` : '';
  const cache = cached > 0 ? ` (${cached.toLocaleString('en')} cached)` : '';
  const tokens = ` ${count(read, 'token')} in${cache}, ${written.toLocaleString('en')} out.`;
  return `${seconds(totalMs)}${price}.${read + written > 0 ? tokens : ''}`;
}
