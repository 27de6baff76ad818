import type { Api } from '../api';
import { addDays, mondayOf, toWhen, written } from '../days';
import type { Occurrence } from '../protocol';
import type { Clock } from './clock.svelte';
import { Remote } from './task.svelte';

/** The calendar, a week at a time. */
export class Agenda {
  readonly week: Remote<Occurrence[]>;
  /** Until a day is chosen it is today, past midnight too. */
  #chosen = $state<string | null>(null);

  readonly day = $derived.by(() => this.#chosen ?? this.clock.today);
  readonly monday = $derived(mondayOf(this.day));
  readonly days = $derived(Array.from({ length: 7 }, (_, index) => addDays(this.monday, index)));

  constructor(
    api: Api,
    private readonly clock: Clock,
  ) {
    this.week = new Remote(() => api.calendar(this.monday, addDays(this.monday, 7)));
  }

  goTo(day: string): void {
    const sameWeek = mondayOf(day) === this.monday;
    this.#chosen = day;
    if (sameWeek) return;
    // Another week's events would make this one look free until it is read.
    this.week.forget();
    this.week.changed();
  }

  on(day: string): Occurrence[] {
    return (this.week.value ?? []).filter((event) => {
      const [start, end] = [toWhen(event.start), toWhen(event.end)];
      return start.day === day || (start.day < day && written(end) > `${day}T00:00`);
    });
  }
}
