import type { Api } from '../api';
import type { Doors, DoorWrite } from '../protocol';
import { Remote } from './task.svelte';

/** The outside services, and who is who on them. */
export class Doorways {
  readonly saved: Remote<Doors>;

  constructor(private readonly api: Api) {
    this.saved = new Remote(() => api.doors());
  }

  /** Rejects when it is refused, so that why is shown beside what was tried. */
  async write(write: DoorWrite): Promise<void> {
    this.saved.set(await this.api.writeDoor(write));
    // A connection's health may have moved on, and said so, while that answer was on its way.
    this.saved.changed();
  }
}
