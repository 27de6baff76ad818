import type { Member, People } from '../../../protocol';

/** It names the owner even before they have given a name. */
export const OWNER = 'owner';

export function handleOf({ name }: Member): string {
  return name || OWNER;
}

export function isMe({ me }: People, person: string): boolean {
  return person === me.name || (me.owner && person === OWNER);
}

export function called(people: People, person: string): string {
  return isMe(people, person) ? 'You' : person;
}
