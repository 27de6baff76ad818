// Days and times on the person's own clock, which need not be this device's.

/** Like `2026-03-06` and `15:30`. Either may be empty, as in a form. */
export interface When {
  day: string;
  time: string;
}

const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;

/** Reads a date, or RFC 3339 that is in the person's zone already. */
export function toWhen(text: string | null): When {
  return { day: text?.slice(0, 10) ?? '', time: text?.slice(11, 16) ?? '' };
}

/** As the routes read it. These sort in order of time. */
export function written({ day, time }: When): string {
  return day && time ? `${day}T${time}` : day;
}

export function whenAt(instant: string | number, timeZone: string | undefined): When {
  // Swedish dates are ISO dates.
  return toWhen(new Date(instant).toLocaleString('sv-SE', { timeZone }));
}

/** UTC stands in for the wall clock, because its days are all as long. */
function onWall({ day, time }: When): Date {
  return new Date(`${day}T${time || '00:00'}Z`);
}

/** False for the half-typed dates that a field reports on the way, such as the year 2. */
export function isDay(text: string): boolean {
  return /^(19|20|21)\d\d-\d\d-\d\d$/.test(text);
}

export function minutesBetween(from: When, to: When): number {
  return (onWall(to).getTime() - onWall(from).getTime()) / MINUTE_MS;
}

export function addMinutes(when: When, minutes: number): When {
  return toWhen(new Date(onWall(when).getTime() + minutes * MINUTE_MS).toISOString());
}

export function addDays(day: string, days: number): string {
  return addMinutes({ day, time: '' }, days * DAY_MINUTES).day;
}

export function mondayOf(day: string): string {
  return addDays(day, -((onWall({ day, time: '' }).getUTCDay() + 6) % 7));
}

export function formatDay(day: string, parts: Intl.DateTimeFormatOptions): string {
  return onWall({ day, time: '' }).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
}

/** Such as "Tomorrow" or "Fri 6 Mar", with the year if it is not this one. */
export function dayName(day: string, today: string): string {
  if (day === today) return 'Today';
  if (day === addDays(today, 1)) return 'Tomorrow';
  if (day === addDays(today, -1)) return 'Yesterday';
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric';
  return formatDay(day, { weekday: 'short', day: 'numeric', month: 'short', year });
}

/** Such as "3:30 PM" or "9 AM", as receipts have it. */
export function timeName(time: string): string {
  const minute = time.endsWith(':00') ? undefined : '2-digit';
  const moment = onWall({ day: '2000-01-01', time });
  return moment.toLocaleTimeString('en', { hour: 'numeric', minute, timeZone: 'UTC' });
}
