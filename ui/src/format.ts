const DAY_MS = 24 * 60 * 60 * 1000;

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function size(bytes: number): string {
  const megabytes = Math.round(bytes / 1e6);
  return megabytes < 1000 ? `${megabytes} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** "Today", "Yesterday" or the date, on the person's own calendar. */
export function day(at: string, now: Date = new Date()): string {
  const then = new Date(at);
  const midnight = (date: Date): number => new Date(date).setHours(0, 0, 0, 0);
  // Rounded, as the clocks may have changed in between.
  const daysAgo = Math.round((midnight(now) - midnight(then)) / DAY_MS);
  if (daysAgo === 0) return 'Today';
  if (daysAgo === 1) return 'Yesterday';
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return then.toLocaleDateString('en', { weekday: 'short', day: 'numeric', month: 'short', year });
}
