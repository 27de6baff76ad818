import type { Api } from '../api';
import type { Server } from '../protocol';
import { Task } from './task.svelte';

export const PRESETS = [
  { name: 'Ollama', url: 'http://localhost:11434/v1' },
  { name: 'llama-server', url: 'http://localhost:8080/v1' },
  { name: 'vLLM', url: 'http://localhost:8000/v1' },
  { name: 'OpenAI', url: 'https://api.openai.com/v1' },
] as const;

/** A model server's details, before they are saved. */
export class ServerForm {
  url = $state('');
  key = $state('');
  model = $state('');
  /** What the server offered at the last check of these details. */
  models = $state.raw<string[] | null>(null);
  readonly checking = new Task();

  constructor(
    private readonly api: Api,
    saved: Server | null,
  ) {
    this.url = saved?.url ?? '';
    this.model = saved?.model ?? '';
  }

  /** Null until there is both an address and a model. */
  get server(): Server | null {
    const [url, model] = [this.url.trim(), this.model.trim()];
    return url && model ? { url, model } : null;
  }

  /** Null leaves the stored key in use. */
  get newKey(): string | null {
    return this.key.trim() || null;
  }

  /** A key that was typed for one service must not be sent to another. */
  choosePreset(url: string): void {
    if (url === this.url) return;
    this.url = url;
    this.key = '';
    this.model = '';
    this.forgetCheck();
  }

  forgetCheck = (): void => {
    this.checking.cancel();
    this.models = null;
  };

  check = (): Promise<void> => {
    this.forgetCheck();
    return this.checking.run(
      () => this.api.checkServer({ url: this.url.trim(), key: this.newKey }),
      (models) => {
        this.models = models.filter((model, index) => models.indexOf(model) === index).sort();
        const [first, second] = this.models;
        if (first === undefined || models.includes(this.model)) return;
        // Hosted services also list models that cannot chat, so among several the person picks.
        this.model = second === undefined ? first : '';
      },
    );
  };
}
