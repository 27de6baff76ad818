// What the screen calls the protocol's choices, in the order in which it offers them.

import type {
  Agent,
  Cadence,
  ChainLink,
  Circle,
  Column,
  Company,
  MistakeKind,
  Mode,
  Surface,
  Tier,
  TodoList,
  ToolClass,
} from './protocol';

export interface Named<Value> {
  value: Value;
  name: string;
}

export const LISTS: Named<TodoList>[] = [
  { value: 'own', name: 'Mine' },
  { value: 'family', name: 'Family' },
  { value: 'shopping', name: 'Shopping' },
];

export const COLUMNS: Named<Column>[] = [
  { value: 'todo', name: 'To do' },
  { value: 'inProgress', name: 'In progress' },
  { value: 'done', name: 'Done' },
];

/** Events repeat by the same words as reminders. */
export const REPEATS: Named<Cadence>[] = [
  { value: 'daily', name: 'Every day' },
  { value: 'weekdays', name: 'Every weekday' },
  { value: 'weekly', name: 'Every week' },
  { value: 'fortnightly', name: 'Every two weeks' },
  { value: 'monthly', name: 'Every month' },
  { value: 'yearly', name: 'Every year' },
];

export const TIERS: Named<Tier>[] = [
  { value: 'everyday', name: 'Everyday' },
  { value: 'deep', name: 'Deep' },
  { value: 'superDeep', name: 'Super deep' },
];

export const DOORS: Named<Surface>[] = [
  { value: 'slack', name: 'Slack' },
  { value: 'whatsapp', name: 'WhatsApp' },
  { value: 'mail', name: 'Mail' },
];

export const COMPANIES: Named<Company>[] = [
  { value: 'family', name: 'Family' },
  { value: 'outsiders', name: 'Outsiders' },
  { value: 'clients', name: 'Client-facing' },
];

export const CIRCLES: Named<Circle>[] = [
  { value: 'owner', name: 'Only you' },
  { value: 'household', name: 'The household' },
  { value: 'groups', name: 'Groups with outsiders too' },
];

export const AGENTS: Named<Agent>[] = [
  { value: 'builtIn', name: 'The built-in worker' },
  { value: 'claudeCode', name: 'Claude Code' },
  { value: 'codex', name: 'Codex' },
];

export const TOOL_CLASSES: Named<ToolClass>[] = [
  { value: 'tap', name: 'Needs a tap' },
  { value: 'reads', name: 'Only reads' },
  { value: 'changes', name: 'Changes things' },
  { value: 'off', name: 'Off' },
];

export const MODES: Named<Mode>[] = [
  { value: 'off', name: 'Off' },
  { value: 'preview', name: 'Preview' },
  { value: 'supervised', name: 'Supervised' },
  { value: 'live', name: 'Live' },
];

export const MISTAKES: Named<MistakeKind>[] = [
  { value: 'error', name: 'Error' },
  { value: 'assumption', name: 'Wrong assumption' },
  { value: 'repeated', name: 'Repeated mistake' },
];

export const CHAIN_LINKS: Named<ChainLink>[] = [
  { value: 'needed', name: 'Needed' },
  { value: 'listed', name: 'Listed' },
  { value: 'bought', name: 'Bought' },
  { value: 'arrived', name: 'Arrived' },
];

export function nameOf<Value>(names: Named<Value>[], value: Value): string {
  return names.find((it) => it.value === value)?.name ?? '';
}

/** What each tier asks Anthropic for, unless a model is named. */
export const CLAUDE: Record<Tier, string> = {
  everyday: 'Sonnet',
  deep: 'Opus',
  superDeep: 'Fable',
};

export const CEDAR = 'cedar';
export const CEDAR_NOTE =
  'OpenAI’s voice, and the most natural. Paid for by use, under the daily cap. The words that Skippy speaks are sent to OpenAI.';
