import type { Api } from '../api';
import { addDays, mondayOf, toWhen, written } from '../days';
import type { Occurrence } from '../protocol';
import type { Clock } from './clock.svelte';
import { Remote } from './task.svelte';

/** The calendar, a week at a time. */
export class Agenda {
  /** Until a day is chosen it is today, past midnight too. */
  #chosen = $state<string | null>(null);

  readonly day = $derived.by(() => this.#chosen ?? this.clock.today);
  readonly monday = $derived(mondayOf(this.day));
  readonly days = $derived(Array.from({ length: 7 }, (_, index) => addDays(this.monday, index)));
  /** Each week has its own, as the last one's events would make it look free until it is read. */
  readonly week = $derived.by(() => {
    const { api, monday } = this;
    return new Remote(() => api.calendar(monday, addDays(monday, 7)));
  });

  constructor(
    private readonly api: Api,
    private readonly clock: Clock,
  ) {}

  goTo(day: string): void {
    this.#chosen = day;
  }

  on(day: string): Occurrence[] {
    return (this.week.value ?? []).filter((event) => {
      const [start, end] = [toWhen(event.start), toWhen(event.end)];
      return start.day === day || (start.day < day && written(end) > `${day}T00:00`);
    });
  }
}
