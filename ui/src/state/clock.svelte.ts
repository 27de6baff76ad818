import { createSubscriber } from 'svelte/reactivity';
import { addMinutes, dayName, timeName, whenAt, written, type When } from '../days';

/** The time in milliseconds. Whatever reads it is brought up to date at this interval. */
export function ticker(everyMs: number): () => number {
  const subscribe = createSubscriber((update) => {
    const timer = setInterval(update, everyMs);
    return () => clearInterval(timer);
  });
  return () => {
    subscribe();
    return Date.now();
  };
}

/** The person's clock. Without a zone of theirs, it is this device's. */
export class Clock {
  readonly #tick = ticker(20_000);
  readonly now = $derived.by(() => this.at(this.#tick()));
  readonly today = $derived(this.now.day);

  constructor(private readonly zone: () => string | undefined) {}

  get nextHour(): When {
    return addMinutes({ day: this.today, time: `${this.now.time.slice(0, 2)}:00` }, 60);
  }

  at(instant: string | number): When {
    return whenAt(instant, this.zone());
  }

  /** Such as "Tomorrow, 3:30 PM". */
  name({ day, time }: When): string {
    return dayName(day, this.today) + (time && `, ${timeName(time)}`);
  }

  dayOf(instant: string): string {
    return dayName(this.at(instant).day, this.today);
  }

  isPast(when: When): boolean {
    return when.time ? written(when) < written(this.now) : when.day < this.today;
  }
}
