import type { Api } from '../api';
import { toFailure } from '../failure';
import type { Failure, Settings, SettingsChange, SettingsView } from '../protocol';
import { Remote } from './task.svelte';

/** A key that is left out is kept, and an empty one is removed. */
export type Keys = Omit<SettingsChange, 'settings'>;

/** The settings. A change shows at once, and is taken back if it cannot be saved. */
export class Preferences {
  readonly saved: Remote<SettingsView>;
  /** Why the last change was not saved. */
  failure = $state.raw<Failure | null>(null);
  /** Resolves when every change so far has been saved or refused. */
  settled: Promise<unknown> = Promise.resolve();
  #unsaved = $state.raw<Partial<Settings>[]>([]);

  constructor(private readonly api: Api) {
    this.saved = new Remote(() => api.settings());
  }

  get view(): SettingsView | null {
    const view = this.saved.value;
    if (!view) return null;
    const settings = this.#unsaved.reduce<Settings>(
      (all, one) => ({ ...all, ...one }),
      view.settings,
    );
    return { ...view, settings };
  }

  get pushToTalk(): boolean {
    return this.view?.settings.pushToTalk ?? false;
  }

  get saving(): boolean {
    return this.#unsaved.length > 0;
  }

  /** Each save sends the whole of the settings, so they go one at a time. Says if it worked. */
  change(change: Partial<Settings>, keys: Keys = {}): Promise<boolean> {
    this.#unsaved = [...this.#unsaved, change];
    this.failure = null;
    const saved = this.settled.then(() => this.#save(change, keys));
    this.settled = saved;
    return saved;
  }

  async #save(change: Partial<Settings>, keys: Keys): Promise<boolean> {
    try {
      const { settings } = this.saved.value ?? (await this.api.settings());
      this.saved.set(
        await this.api.saveSettings({ settings: { ...settings, ...change }, ...keys }),
      );
      return true;
    } catch (thrown) {
      this.failure = toFailure(thrown);
      return false;
    } finally {
      this.#unsaved = this.#unsaved.slice(1);
    }
  }
}
