import type { Api } from '../api';
import { toFailure } from '../failure';
import type { FollowThrough, FollowWrite, Lesson, Nudge, Remark } from '../protocol';
import type { Changes } from './changes.svelte';
import type { Household } from './household.svelte';
import { Remote } from './task.svelte';

/** What is still owed, what Skippy would say about it, and what he makes of his own work. */
export class Follow {
  readonly saved: Remote<FollowThrough>;

  constructor(
    private readonly api: Api,
    private readonly household: Household,
    private readonly changes: Changes,
  ) {
    this.saved = new Remote(() => api.followThrough());
  }

  get held(): Remark<Nudge>[] {
    return this.saved.value?.nudges.filter(({ state }) => state === 'held') ?? [];
  }

  /** Those that wait for this person. One that a member has passed on waits for the owner. */
  get lessonsToAnswer(): Remark<Lesson>[] {
    const owner = this.household.me?.owner ?? false;
    const waits = ({ state }: Lesson): boolean =>
      state === 'private' || (state === 'proposed' && owner);
    return this.saved.value?.lessons.filter(waits) ?? [];
  }

  get waiting(): number {
    return this.held.length + this.lessonsToAnswer.length;
  }

  /** The person's own, from 1 to 5. */
  ratingOf(conversationId: string): number | null {
    const review = this.saved.value?.reviews.find((it) => it.conversationId === conversationId);
    return review?.theirRating ?? null;
  }

  /** Rejects when it is refused. */
  async write(write: FollowWrite): Promise<void> {
    this.saved.set(await this.api.writeFollowThrough(write));
  }

  /** A refusal is shown apart from its card, which may turn out to be gone. */
  async attempt(write: FollowWrite): Promise<void> {
    try {
      await this.write(write);
      this.changes.failure = null;
    } catch (thrown) {
      this.changes.fail(toFailure(thrown));
      this.saved.changed();
    }
  }
}
