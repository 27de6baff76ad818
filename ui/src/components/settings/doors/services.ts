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
};
export type Secrets = typeof NO_SECRETS;

/** What a set-up begins from. With an id, it replaces that connection. */
export interface Start {
  id?: string;
  service: Service;
  person: string | null;
}

interface Offer<Which extends Kind> {
  name: string;
  note: string;
  blank: ServiceOf<Which>;
  secrets: (keyof Secrets)[];
}

/** What can be connected, in the order in which it is offered. */
export const SERVICES: { [Which in Kind]: Offer<Which> } = {
  slack: {
    name: 'Slack',
    note: 'Direct messages, and channels where he is tagged.',
    blank: { kind: 'slack' },
    secrets: ['appToken', 'botToken'],
  },
  whatsappAgent: {
    name: 'WhatsApp agent',
    note: 'The official, safe way. One person, and no groups.',
    blank: { kind: 'whatsappAgent' },
    secrets: ['key'],
  },
  whatsappLinked: {
    name: 'WhatsApp linked device',
    note: 'Groups too, but unofficial. It risks a ban.',
    blank: { kind: 'whatsappLinked', riskAccepted: false },
    secrets: [],
  },
  mail: {
    name: 'Mail',
    note: 'Gmail, or another mail server.',
    blank: { kind: 'mail', address: '' },
    secrets: ['password'],
  },
  caldav: {
    name: 'CalDAV calendar',
    note: 'iCloud, Fastmail or Nextcloud.',
    blank: { kind: 'caldav', url: '', login: '' },
    secrets: ['password'],
  },
  googleCalendar: {
    name: 'Google Calendar',
    note: 'Through a Google Cloud project of your own.',
    blank: { kind: 'googleCalendar', clientId: '', calendar: '' },
    secrets: ['clientSecret'],
  },
  subscription: {
    name: 'Calendar subscription',
    note: 'A school’s or a team’s dates, to read only.',
    blank: { kind: 'subscription', name: '' },
    secrets: ['url'],
  },
};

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
