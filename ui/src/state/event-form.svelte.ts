import type { Api } from '../api';
import { addDays, addMinutes, isDay, minutesBetween, toWhen, written, type When } from '../days';
import { edited } from '../edits';
import type { EventChange, NewEvent, Occurrence, Receipt } from '../protocol';

const HOUR = 60;
const DAY = 24 * HOUR;

/** An event's fields, before they are saved. */
export class EventForm {
  title = $state('');
  location = $state('');
  family = $state(false);
  allDay = $state(false);
  /** The times stay while it is all day, in case that is switched off again. */
  start = $state.raw<When>({ day: '', time: '' });
  /** Of an all-day event, its last day. */
  end = $state.raw<When>({ day: '', time: '' });
  /** Empty leaves it as it is. */
  repeat = $state('');
  until = $state('');
  scope = $state<'one' | 'all'>('one');

  readonly #first: NewEvent;
  readonly #firstMinutes: number;
  /** The last start that was whole, as a field is blank while it is being typed in. */
  #anchor: When;

  /** A new event is offered the hour from `suggested`. */
  constructor(
    private readonly api: Api,
    private readonly event: Occurrence | null,
    suggested: When,
  ) {
    this.start = event ? toWhen(event.start) : suggested;
    this.end = event ? toWhen(event.end) : addMinutes(suggested, HOUR);
    if (event?.allDay) {
      this.start = { day: this.start.day, time: '09:00' };
      this.end = { day: addDays(this.end.day, -1), time: '10:00' };
    }
    this.title = event?.title ?? '';
    this.location = event?.location ?? '';
    this.family = event?.family ?? false;
    this.allDay = event?.allDay ?? false;
    this.#first = this.#fields;
    this.#firstMinutes = this.#minutes;
    this.#anchor = this.start;
  }

  /** The end comes along, so that the event stays as long. */
  moveStart(change: Partial<When>): void {
    this.start = { ...this.start, ...change };
    if (!isWhole(this.start)) return;
    if (isWhole(this.end)) {
      this.end = addMinutes(this.end, minutesBetween(this.#anchor, this.start));
    }
    this.#anchor = this.start;
  }

  /** How a series repeats, and whose it is, cannot differ from one time to the next. */
  get coversSeries(): boolean {
    return !this.event?.repeats || this.scope === 'all';
  }

  /** It will repeat once it is saved. */
  get repeats(): boolean {
    return this.repeat ? this.repeat !== 'never' : Boolean(this.event?.repeats);
  }

  get changed(): boolean {
    return !this.event || edited(this.#fields, this.#first) !== null;
  }

  save = async (): Promise<Receipt> => {
    const { api, event } = this;
    if (!event) return api.writeEvent({ action: 'add', ...this.#fields });
    const change = { ...edited(this.#fields, this.#first), ...(await this.#timing(event)) };
    return api.writeEvent({ action: 'change', ...this.#target(event), ...change });
  };

  cancel(event: Occurrence): Promise<Receipt> {
    return this.api.writeEvent({ action: 'cancel', ...this.#target(event) });
  }

  #target({ id, repeats, start }: Occurrence): { id: string; which?: string } {
    return repeats ? { id, which: this.scope === 'all' ? 'all' : start } : { id };
  }

  get #fields(): NewEvent {
    const { title, location, allDay, coversSeries } = this;
    return {
      title,
      location,
      start: allDay ? this.start.day : written(this.start),
      end: allDay ? this.end.day : written(this.end),
      family: coversSeries ? this.family : this.event?.family,
      repeat: (coversSeries && this.repeat) || undefined,
      until: (coversSeries && this.repeats && this.until) || undefined,
    };
  }

  get #minutes(): number {
    const { start, end = start } = this.#fields;
    return minutesBetween(toWhen(start), toWhen(end)) + (this.allDay ? DAY : 0);
  }

  /** A start alone takes the end along with it, so an end is given only for a new length. */
  async #timing(event: Occurrence): Promise<Partial<EventChange>> {
    const { start, end } = this.#fields;
    const allDay = this.allDay === event.allDay ? undefined : this.allDay;
    const resized = allDay !== undefined || this.#minutes !== this.#firstMinutes;
    if (!event.repeats || this.scope === 'one') return { allDay, end: resized ? end : undefined };

    // Skippy moves a series from its next occurrence, which need not be the one that is open.
    const { day, time } = toWhen(start);
    const days = minutesBetween(toWhen(event.start.slice(0, 10)), { day, time: '' }) / DAY;
    const next = days === 0 ? null : toWhen((await this.api.event(event.id)).start);
    const moved = next ? written({ day: addDays(next.day, days), time }) : time;
    return {
      allDay,
      start: (start !== this.#first.start && moved) || undefined,
      end: undefined,
      minutes: resized ? Math.max(0, this.#minutes) : undefined,
    };
  }
}

function isWhole({ day, time }: When): boolean {
  return isDay(day) && time !== '';
}
