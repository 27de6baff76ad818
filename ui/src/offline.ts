/** Says whether it could. A browser allows it only once it trusts the Hub's certificate. */
export async function keepForOffline(): Promise<boolean> {
  try {
    await navigator.serviceWorker.register('/service-worker.js');
    return true;
  } catch {
    return false;
  }
}
