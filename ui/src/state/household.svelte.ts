import type { Api } from '../api';
import { LISTS } from '../names';
import type { Member, People, PersonaInfo, Profile, TokenInfo } from '../protocol';
import { Remote, Task } from './task.svelte';

/** Who lives here, and which of them is at this screen. */
export class Household {
  readonly people: Remote<People>;
  readonly tokens: Remote<TokenInfo[]>;
  readonly saving = new Task();

  constructor(
    private readonly api: Api,
    /** Called whenever the people have been read again. */
    onchange: (me: Member, before: Member) => void,
  ) {
    this.tokens = new Remote(() => api.tokens());
    this.people = new Remote(
      () => api.people(),
      ({ me }, before) => onchange(me, before.me),
    );
  }

  get me(): Member | null {
    return this.people.value?.me ?? null;
  }

  /** The name of whom this person is talking to. */
  get assistant(): string {
    return this.#persona?.name ?? 'Skippy';
  }

  /** A work persona is shown nothing that the household shares, which must not pass for empty. */
  get atWork(): boolean {
    return this.#persona?.personal === false;
  }

  /** On a shared device nothing is one person's. */
  get shared(): boolean {
    return this.me?.shared ?? false;
  }

  get lists(): typeof LISTS {
    return LISTS.filter(({ value }) => value !== 'own' || !this.shared);
  }

  get #persona(): PersonaInfo | undefined {
    return this.people.value?.personas.find(({ id }) => id === this.me?.persona);
  }

  /** Says whether it worked. */
  async change(profile: Profile): Promise<boolean> {
    await this.saving.run(() => this.api.changeProfile(profile));
    await this.people.refresh();
    return this.saving.failure === null;
  }
}
