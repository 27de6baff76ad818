import type { ErrorCode, Failure } from './protocol';

/** A part of Settings that a failure or a chip can send the person to. */
export type Section = 'devices' | 'model' | 'spending' | 'memory' | 'words';

export interface Remedy {
  title: string;
  /** The same thing, tried again, could work. */
  retry: boolean;
  section?: Section;
}

export const REMEDIES: Record<ErrorCode, Remedy> = {
  noMicrophone: { title: 'No microphone', retry: true, section: 'devices' },
  microphoneDenied: { title: 'Skippy may not use the microphone', retry: true },
  noLoudspeaker: { title: 'No loudspeaker', retry: true, section: 'devices' },
  notAudio: { title: 'That is not audio', retry: false },
  notCaught: { title: 'Skippy did not catch that', retry: false },
  offline: { title: 'A download did not finish', retry: true },
  modelCorrupt: { title: 'A model is damaged', retry: true },
  diskFull: { title: 'The disk is full', retry: true },
  modelUnreachable: { title: 'The model server is not answering', retry: true, section: 'model' },
  modelRefused: { title: 'The model server said no', retry: true, section: 'model' },
  modelTimedOut: { title: 'The model took too long', retry: true, section: 'model' },
  modelCutOff: { title: 'The reply broke off', retry: true },
  modelEmpty: { title: 'The model said nothing', retry: true, section: 'model' },
  disconnected: { title: 'Lost touch with Skippy', retry: true },
  invalid: { title: 'That needs a change', retry: false },
  notFound: { title: 'Not found', retry: false },
  tooLarge: { title: 'That is too long', retry: false },
  busy: { title: 'Skippy is busy', retry: true },
  unauthorized: { title: 'Skippy does not know who this is', retry: false },
  forbidden: { title: 'That is not yours to do', retry: false },
  tooFrequent: { title: 'Too much at once', retry: true },
  spendingCap: { title: 'Today’s spending cap is reached', retry: true, section: 'spending' },
  serviceFailed: { title: 'An outside service failed', retry: true },
  fellBack: { title: 'Skippy is using local speech', retry: false },
  internal: { title: 'Something went wrong', retry: true },
};

/** A failure that the front end finds for itself. */
export class Refusal extends Error implements Failure {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A stream stopped short of its last event. */
export const DISCONNECTED: Failure = {
  code: 'disconnected',
  message: 'The connection to Skippy was lost. If it does not come back, open the app again.',
};

export const OUT_OF_REACH: Failure = {
  code: 'disconnected',
  message: 'Skippy cannot be reached. Check that this device is online, and that he is running.',
};

export function isFailure(value: unknown): value is Failure {
  return value instanceof Object && 'code' in value && String(value.code) in REMEDIES;
}

/** A rejection is a `Failure` unless the transport itself broke. */
export function toFailure(thrown: unknown): Failure {
  if (isFailure(thrown)) return thrown;
  return {
    code: 'internal',
    message: `The app could not reach Skippy (${String(thrown)}). Try again, or restart the app.`,
  };
}
