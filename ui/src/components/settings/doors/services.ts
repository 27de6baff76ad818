import type { Service } from '../../../protocol';

export type Kind = Service['kind'];
export type ServiceOf<Which extends Kind> = Extract<Service, { kind: Which }>;

export const NO_SECRETS = {
  botToken: '',
  appToken: '',
  key: '',
  password: '',
  clientSecret: '',
  url: '',
  token: '',
};
export type Secrets = typeof NO_SECRETS;

/** One of a program's environment variables, which are its secrets. */
export interface Variable {
  name: string;
  value: string;
}

/** The list in Settings that a connection is in. Calendars count as doors. */
export type Purpose = 'door' | 'search' | 'mcp';

/** What a set-up begins from. With an id, it replaces that connection. */
export interface Start {
  id?: string;
  service: Service;
  person: string | null;
}

interface Offer<Which extends Kind> {
  name: string;
  note: string;
  purpose: Purpose;
  blank: ServiceOf<Which>;
  secrets: (keyof Secrets)[];
  /** It may work without them. */
  optional?: boolean;
}

/** What can be connected, in the order in which it is offered. */
export const SERVICES: { [Which in Kind]: Offer<Which> } = {
  slack: {
    name: 'Slack',
    note: 'Direct messages, and channels where he is tagged.',
    purpose: 'door',
    blank: { kind: 'slack' },
    secrets: ['appToken', 'botToken'],
  },
  whatsappAgent: {
    name: 'WhatsApp agent',
    note: 'The official, safe way. One person, and no groups.',
    purpose: 'door',
    blank: { kind: 'whatsappAgent' },
    secrets: ['key'],
  },
  whatsappLinked: {
    name: 'WhatsApp linked device',
    note: 'Groups too, but unofficial. It risks a ban.',
    purpose: 'door',
    blank: { kind: 'whatsappLinked', riskAccepted: false },
    secrets: [],
  },
  mail: {
    name: 'Mail',
    note: 'Gmail, or another mail server.',
    purpose: 'door',
    blank: { kind: 'mail', address: '' },
    secrets: ['password'],
  },
  caldav: {
    name: 'CalDAV calendar',
    note: 'iCloud, Fastmail or Nextcloud.',
    purpose: 'door',
    blank: { kind: 'caldav', url: '', login: '' },
    secrets: ['password'],
  },
  googleCalendar: {
    name: 'Google Calendar',
    note: 'Through a Google Cloud project of your own.',
    purpose: 'door',
    blank: { kind: 'googleCalendar', clientId: '', calendar: '' },
    secrets: ['clientSecret'],
  },
  subscription: {
    name: 'Calendar subscription',
    note: 'A school’s or a team’s dates, to read only.',
    purpose: 'door',
    blank: { kind: 'subscription', name: '' },
    secrets: ['url'],
  },
  braveSearch: {
    name: 'Brave Search',
    note: 'With a key for its API.',
    purpose: 'search',
    blank: { kind: 'braveSearch' },
    secrets: ['key'],
  },
  searxng: {
    name: 'SearXNG',
    note: 'A search server of your own.',
    purpose: 'search',
    blank: { kind: 'searxng', url: '' },
    secrets: [],
  },
  mcpHttp: {
    name: 'MCP address',
    note: 'A server that is running already, such as Home Assistant.',
    purpose: 'mcp',
    blank: { kind: 'mcpHttp', name: '', url: '' },
    secrets: ['token'],
    optional: true,
  },
  mcpProgram: {
    name: 'MCP program',
    note: 'A command that Skippy starts on his computer.',
    purpose: 'mcp',
    blank: { kind: 'mcpProgram', name: '', command: [] },
    secrets: [],
  },
};

export function isMcp(service: Service): service is ServiceOf<'mcpHttp' | 'mcpProgram'> {
  return SERVICES[service.kind].purpose === 'mcp';
}

export function titleOf(service: Service): string {
  return isMcp(service) ? service.name : SERVICES[service.kind].name;
}

/** A typed command as its words. Quotes keep spaces in one, and nothing else is special. */
export function wordsOf(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** What tells it from another of its kind. */
export function accountOf(service: Service): string | null {
  switch (service.kind) {
    case 'mail':
      return service.address;
    case 'caldav':
      return service.calendar || service.login;
    case 'googleCalendar':
      return service.calendar;
    case 'subscription':
      return service.name;
    case 'searxng':
    case 'mcpHttp':
      return service.url;
    case 'mcpProgram':
      return service.command.join(' ');
    case 'braveSearch':
    case 'slack':
    case 'whatsappAgent':
    case 'whatsappLinked':
      return null;
  }
}

/** Pasted text is trimmed, and a blank field is left out, so that it gets the usual value. */
export function tidied(service: Service): Service {
  const fields = Object.entries<unknown>(service)
    .map(([name, value]) => [name, typeof value === 'string' ? value.trim() : value])
    .filter(([, value]) => value !== '' && value !== null && value !== undefined);
  return Object.fromEntries(fields) as Service;
}
