// Generated from crates/protocol. Do not edit.

export type Answer = { turnId: string, reply: string, 
/**
 * The model that the provider says served.
 */
model: string, };

export type Ask = { 
/**
 * Sending an id again gives the first result and runs nothing twice.
 */
clientTurnId: string, 
/**
 * An unknown id starts a conversation.
 */
conversationId: string, surface: Surface, text: string, };

export type CallEvent = { "type": "state", state: CallState, } | { "type": "level", level: number, } | { "type": "hearing", text: string, } | { "type": "recorded", turnId: string, text: string, } | { "type": "speaking", turnId: string, text: string, } | { "type": "timed", turnId: string, timing: Timing, } | { "type": "replied", turnId: string, text: string, } | { "type": "failed", error: Failure, } | { "type": "ended", error: Failure | null, };

export type CallRequest = { conversationId: string, surface: Surface, };

export type CallState = "listening" | "thinking" | "speaking";

export type Conversation = { id: string, 
/**
 * Its opening words, until it is renamed.
 */
title: string, 
/**
 * RFC 3339.
 */
updatedAt: string, closed: boolean, };

export type ConversationWrite = { conversationId: string, } & ({ "action": "rename", title: string, } | { "action": "clear" } | { "action": "close" } | { "action": "reopen" });

export type Device = { id: string, name: string, };

export type Devices = { microphones: Array<Device>, loudspeakers: Array<Device>, };

export type Failure = { code: ErrorCode, message: string, };

export type ErrorCode = "noMicrophone" | "microphoneDenied" | "noLoudspeaker" | "notAudio" | "offline" | "modelCorrupt" | "diskFull" | "modelUnreachable" | "modelRefused" | "modelTimedOut" | "modelCutOff" | "modelEmpty" | "disconnected" | "invalid" | "notFound" | "tooLarge" | "busy" | "internal";

export type Latency = { turns: number, medianMs: number | null, p90Ms: number | null, };

export type Message = { 
/**
 * Rises with the order of the record.
 */
id: number, turnId: string, role: Role, 
/**
 * Of a spoken reply, the words that were heard.
 */
text: string, 
/**
 * RFC 3339.
 */
at: string, spoken: boolean, 
/**
 * The reply was stopped before its end.
 */
cutShort: boolean, 
/**
 * On a spoken reply.
 */
timing: Timing | null, 
/**
 * On a reply.
 */
model: string | null, 
/**
 * On the last message of a turn that failed.
 */
failure: Failure | null, };

export type ModelInfo = { id: string, kind: ModelKind, name: string, 
/**
 * One line that helps to choose.
 */
note: string, downloadBytes: number, 
/**
 * This machine has the memory and the cores to run it.
 */
fits: boolean, installed: boolean, };

export type ModelKind = "hearing" | "voice" | "language";

export type Notice = { "type": "connected" } | { "type": "progress", progress: Progress, } | { "type": "conversationChanged", conversationId: string, } | { "type": "settingsChanged" };

export type Prepare = { conversationId: string, };

export type Progress = { 
/**
 * The model's name.
 */
model: string, step: Step, 
/**
 * Bytes, for `Downloading`, `Checking` and `Converting`.
 */
done: number, 
/**
 * Zero when it is not known.
 */
total: number, };

export type ReplyEvent = { "type": "recorded", turnId: string, } | { "type": "text", text: string, } | { "type": "done", answer: Answer, } | { "type": "failed", error: Failure, };

export type Role = "user" | "assistant";

export type Server = { 
/**
 * The base URL, which usually ends in `/v1`.
 */
url: string, 
/**
 * None takes the first model that the server lists.
 */
model: string | null, };

export type ServerCheck = { url: string, 
/**
 * None uses the stored key, if it was stored for this URL.
 */
key: string | null, };

export type Settings = { 
/**
 * What Skippy calls the person. Empty until they say.
 */
name: string, firstRunDone: boolean, 
/**
 * A device's id, or none to follow the system's choice.
 */
microphone: string | null, loudspeaker: string | null, 
/**
 * The id of a `voice` model.
 */
voice: string, 
/**
 * From 0.5 to 2, where 1 is the voice's own pace.
 */
speed: number, 
/**
 * The id of a `hearing` model.
 */
hearing: string, 
/**
 * The id of the `language` model that answers when there is no server.
 */
builtInModel: string, server: Server | null, };

export type SettingsChange = { settings: Settings, 
/**
 * None keeps the stored key, unless the server's URL changes. An empty one removes it.
 */
key: string | null, };

export type SettingsView = { settings: Settings, 
/**
 * A key is never sent back.
 */
hasKey: boolean, 
/**
 * `SKIPPY_MODEL_URL`, which overrides the settings while it is set.
 */
serverFromEnvironment: string | null, };

export type Stage = { name: StageName, startMs: number, endMs: number, };

export type StageName = "waiting" | "hearing" | "thinking" | "phrasing" | "voicing" | "playing";

export type Step = "downloading" | "checking" | "converting" | "loading" | "finished";

export type Surface = "app" | "hub" | "cli" | "slack" | "whatsapp" | "mail";

export type Timing = { totalMs: number, stages: Array<Stage>, };
