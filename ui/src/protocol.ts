// Generated from crates/protocol. Do not edit.

export type Action = "added" | "changed" | "completed" | "reopened" | "removed" | "undid" | "asked" | "unchanged" | "queued" | "sent";

export type Actor = { 
/**
 * The person's id, or none for Skippy.
 */
person: number | null, 
/**
 * Looked up by the id at each reading, so it follows a rename.
 */
name: string, };

export type Agent = "builtIn" | "claudeCode" | "codex";

export type Alert = { id: string, 
/**
 * The item that it is about.
 */
itemId: string, 
/**
 * Skippy's own words, such as "Reminder". They say so if it is late.
 */
heading: string, text: string, due: string, late: boolean, };

export type Answer = { turnId: string, reply: string, receipts: Array<Receipt>, 
/**
 * The model that the provider says served.
 */
model: string, };

export type Approval = { 
/**
 * What approving it will do.
 */
summary: string, tool: string, 
/**
 * Exactly what the tool will be given. Nothing can change them.
 */
arguments: unknown, askedAt: string, };

export type Archive = { 
/**
 * JSON Lines: a message or an item on each.
 */
lines: string, };

export type Ask = { 
/**
 * Sending an id again gives the first result and runs nothing twice.
 */
clientTurnId: string, 
/**
 * An unknown id starts a conversation.
 */
conversationId: string, surface: Surface, 
/**
 * It may be empty if there are files. Their names then stand for it.
 */
text: string, 
/**
 * The ids that `POST /api/files` gave.
 */
files?: Array<string>, 
/**
 * Runs the same code on a separate record, which the household never sees.
 */
testTurn?: boolean, };

export type Assessment = { route: Tier, 
/**
 * The person asked for this route, by depth or by a model's name.
 */
routeAsked: boolean, intent: Intent, 
/**
 * The normalised entropy of the distribution over intents, from 0 to 1.
 */
entropy: number, 
/**
 * From 0 to 1.
 */
clarity: number, 
/**
 * From 0 to 1.
 */
urgency: number, tone: Tone, ms: number, };

export type Band = { least: number, most: number, };

export type Board = { items: Array<Item<Card>>, 
/**
 * Everyone to whom a card can be assigned.
 */
assignees: Array<Actor>, };

export type Cadence = "once" | "daily" | "weekdays" | "weekly" | "fortnightly" | "monthly" | "yearly";

export type CalendarImport = { 
/**
 * The `.ics` file's bytes. They need not be valid text until their lines are unfolded.
 */
base64: string, family: boolean, };

export type CalendarWrite = { "action": "add" } & NewEvent | { "action": "change" } & EventChange | { "action": "cancel" } & EventCancel;

export type CallControl = "hush" | "mute" | "unmute" | "press" | "release";

export type CallEvent = { "type": "state", state: CallState, } | { "type": "level", level: number, } | { "type": "hearing", text: string, } | { "type": "recorded", turnId: string, text: string, } | { "type": "speaking", turnId: string, text: string, } | { "type": "receipt", turnId: string, receipt: Receipt, } | { "type": "progress", turnId: string, text: string, } | { "type": "timed", turnId: string, timing: Timing, } | { "type": "replied", turnId: string, text: string, } | { "type": "alert", alert: Alert, } | { "type": "muted", muted: boolean, } | { "type": "failed", error: Failure, } | { "type": "ended", error: Failure | null, };

export type CallRequest = { conversationId: string, surface: Surface, };

export type CallState = "listening" | "thinking" | "speaking";

export type Card = { title: string, notes: string, column: Column, assignee: Actor | null, 
/**
 * A date, or RFC 3339 in the reader's zone.
 */
due: string | null, 
/**
 * Oldest first.
 */
comments: Array<CardComment>, };

export type CardChange = { id: string, column?: Column, 
/**
 * A comment to add, in the person's name.
 */
comment?: string, 
/**
 * A person's name, me, Skippy or none.
 */
assignee?: string, 
/**
 * Like 2026-03-06 or friday 15:30, or none.
 */
due?: string, title?: string, 
/**
 * Replaces the notes. The word none empties them.
 */
notes?: string, 
/**
 * True deletes the card.
 */
remove?: boolean, };

export type CardComment = { author: Actor, at: string, text: string, };

export type CardWrite = { "action": "add" } & NewCard | { "action": "change" } & CardChange;

export type Chain = { thing: string, 
/**
 * The furthest that it has come.
 */
link: ChainLink, 
/**
 * When the next link is expected. None once it has arrived, or its break has been raised.
 */
nextBy: string | null, };

export type ChainLink = "needed" | "listed" | "bought" | "arrived";

export type Circle = "owner" | "household" | "groups";

export type Codec = "opus" | "pcm";

export type Column = "todo" | "inProgress" | "done";

export type Company = "family" | "outsiders" | "clients";

export type Connection = { id: string, service: Service, 
/**
 * Whose mailbox, calendar or agent it is. None is Skippy's own, or the family's.
 */
person: string | null, health: Health, 
/**
 * An MCP server's, as it last listed them.
 */
tools: Array<McpTool>, };

export type Contact = { door: Surface, 
/**
 * A Slack member's id, a phone number with its country code, or a mail address.
 */
address: string, person: string, 
/**
 * What no open app showed goes here, and so do messages from the others.
 */
preferred: boolean, };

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

export type Dial = { 
/**
 * Chosen by the device.
 */
callId: string, conversationId: string, surface: Surface, codec: Codec, 
/**
 * The microphone's samples a second.
 */
rate: number, 
/**
 * The call has begun, and its last socket was lost.
 */
again: boolean, };

export type DoorTest = { id: string, };

export type DoorWrite = { "action": "connect", id?: string, service: Service, person?: string, secrets: { [key in string]: string }, } | { "action": "disconnect", id: string, } | { "action": "vouch", door: Surface, address: string, person: string, } | { "action": "unvouch", door: Surface, address: string, } | { "action": "prefer", door: Surface, address: string, preferred: boolean, } | { "action": "mark", door: Surface, id: string, company: Company, } | { "action": "class", id: string, tool: string, class: ToolClass, };

export type Doors = { connections: Array<Connection>, contacts: Array<Contact>, 
/**
 * Who has lately written to Skippy and was not answered. None of their words are kept.
 */
strangers: Array<Stranger>, groups: Array<Group>, };

export type ErrorCode = "noMicrophone" | "microphoneDenied" | "noLoudspeaker" | "notAudio" | "notCaught" | "offline" | "modelCorrupt" | "diskFull" | "modelUnreachable" | "modelRefused" | "modelTimedOut" | "modelCutOff" | "modelEmpty" | "disconnected" | "invalid" | "notFound" | "tooLarge" | "busy" | "unauthorized" | "forbidden" | "tooFrequent" | "spendingCap" | "serviceFailed" | "fellBack" | "internal";

export type EventCancel = { id: string, 
/**
 * If it repeats: the day of the one to cancel, or all.
 */
which?: string, };

export type EventChange = { id: string, 
/**
 * If it repeats: the day of the one to change, or all.
 */
which?: string, title?: string, 
/**
 * A time alone keeps the day, and a day alone keeps the time.
 */
start?: string, 
/**
 * A time, or the last day.
 */
end?: string, minutes?: number, allDay?: boolean, location?: string, 
/**
 * As when adding, or never.
 */
repeat?: string, 
/**
 * The last day of the repeats.
 */
until?: string, family?: boolean, };

export type Fact = { 
/**
 * What it is about, such as "Leo's shoe size".
 */
subject: string, text: string, 
/**
 * When it was learned, or last corrected.
 */
at: string, 
/**
 * The turn in which it was said. None when it was written by hand.
 */
turnId: string | null, };

export type FactWrite = { id?: string, subject: string, text: string, };

export type Failure = { code: ErrorCode, message: string, };

export type FileInfo = { id: string, 
/**
 * One line, and no path.
 */
name: string, 
/**
 * In bytes.
 */
size: number, 
/**
 * RFC 3339.
 */
at: string, };

export type Fired = { tool: string, failed: boolean, ms: number, };

export type Folder = { 
/**
 * Absolute, or from `~/`.
 */
path: string, openTo: Circle, };

export type FollowSettings = { mode: Mode, 
/**
 * On each person's own clock, such as `21:00`. If the two are alike, there are no quiet hours.
 */
quietFrom: string, quietUntil: string, 
/**
 * How many nudges a person or a group may get in a day.
 */
dailyBudget: number, 
/**
 * When each person is sent what is open, if anything is.
 */
digestAt: string | null, 
/**
 * Topics, languages, hand-over notes and reviews. With a paid model they stop in Off.
 */
reflects: boolean, drift: boolean, chains: boolean, };

export type FollowThrough = { 
/**
 * All that are open, and the latest that have ended.
 */
items: Array<OpenItem>, nudges: Array<Remark<Nudge>>, 
/**
 * Of all the nudges that have been rated.
 */
rightCalls: number, ratedCalls: number, reviews: Array<Remark<Review>>, 
/**
 * The owner is also given those that others have passed on.
 */
lessons: Array<Remark<Lesson>>, purposes: Array<Remark<Purpose>>, chains: Array<Remark<Chain>>, };

export type FollowWrite = { "action": "handle", id: string, } | { "action": "send", id: string, } | { "action": "withdraw", id: string, } | { "action": "rate", id: string, right: boolean, } | { "action": "rateConversation", conversationId: string, rating: number, } | { "action": "lesson", id: string, state: LessonState, };

export type Forget = { what: Forgettable, id: string, };

export type Forgettable = "fact" | "turn" | "conversation";

export type FromDevice = { "type": "played", sound: number, from: number, to: number, at: number, peak: number, finished: boolean, } | { "type": "control", control: CallControl, } | { "type": "trouble", error: Failure, } | { "type": "inputEnded" } | { "type": "hangUp" };

export type Goal = { text: string, };

export type GoalWrite = { "action": "add", text: string, } | { "action": "change", id: string, text: string, } | { "action": "remove", id: string, };

export type Group = { door: Surface, id: string, name: string, company: Company, };

export type Health = { "state": "stopped" } | { "state": "connecting" } | { "state": "connected" } | { "state": "scan", qr: Array<Array<boolean>>, } | { "state": "signIn", url: string, } | { "state": "failing", message: string, };

export type HubStatus = { 
/**
 * URLs on this machine and the home network, the best first.
 */
addresses: Array<string>, away: string | null, 
/**
 * SHA-256 of the household's certificate, in hexadecimal. None until HTTPS is served.
 */
fingerprint: string | null, 
/**
 * Why the Hub is on and cannot be reached, or the machine cannot be kept awake.
 */
trouble: Failure | null, };

export type ImportTally = { messages: number, 
/**
 * Facts, to-dos and the like.
 */
items: number, 
/**
 * Messages and items that were held already.
 */
skipped: number, 
/**
 * Messages that are found only by their words until Skippy has had idle time.
 */
unindexed: number, };

export type Inbox = { approvals: Array<Item<Approval>>, alerts: Array<Alert>, 
/**
 * The ids of those alerts that are a reminder's, and so can be put off.
 */
snoozable: Array<string>, };

export type InboxWrite = { "action": "approve", id: string, } | { "action": "decline", id: string, } | { "action": "dismiss", id: string, };

export type Intent = "chat" | "lookUp" | "act" | "several" | "ambiguous";

export type Invitation = { 
/**
 * It pairs one device.
 */
code: string, 
/**
 * How long the code lasts.
 */
minutes: number, 
/**
 * Opens the Hub. After its `#` are `code`, `fingerprint`, each `address`, and `away`.
 */
link: string, 
/**
 * The link's QR code, row by row. True is dark.
 */
qr: Array<Array<boolean>>, };

export type InvitationRequest = { 
/**
 * Whose device it will be. Only the owner may name another.
 */
person?: string, 
/**
 * It will be nobody's, and reach only what the household shares. Only the owner may.
 */
shared?: boolean, };

export type Item<T> = { id: string, } & T;

export type ItemKind = "todo" | "event" | "reminder" | "card" | "note" | "fact" | "word" | "goal" | "approval" | "message" | "file" | "task" | "service";

export type ItemStatus = "open" | "handled" | "expired";

export type Items<T> = { items: Array<Item<T>>, };

export type LastWrite = "landed" | "unconfirmed" | "failed";

export type Latency = { turns: number, medianMs: number | null, p90Ms: number | null, };

export type Lesson = { text: string, state: LessonState, };

export type LessonState = "private" | "proposed" | "accepted" | "declined";

export type McpTool = { name: string, 
/**
 * The server's own words.
 */
description: string, class: ToolClass, };

export type Member = { 
/**
 * No two are alike. The owner's is empty until they say; `owner` always names them.
 */
name: string, owner: boolean, 
/**
 * This is no person, but whoever is at a shared device.
 */
shared: boolean, 
/**
 * An IANA name, such as `Europe/London`. None follows the machine.
 */
zone: string | null, 
/**
 * The IANA name of the zone that their times are in now, if it has one.
 */
zoneInUse: string | null, 
/**
 * A persona's id.
 */
persona: string, 
/**
 * The language that they want, as two letters of ISO 639-1. None is not known.
 */
language: string | null, };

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
failure: Failure | null, 
/**
 * On the last message of a turn.
 */
receipts: Array<Receipt>, 
/**
 * Those that the person sent with it.
 */
files: Array<FileInfo>, 
/**
 * What its turn was about, once that has been read.
 */
topic?: string, };

export type Mistake = { kind: MistakeKind, what: string, };

export type MistakeKind = "error" | "assumption" | "repeated";

export type Mode = "off" | "preview" | "supervised" | "live";

export type ModelInfo = { id: string, kind: ModelKind, name: string, 
/**
 * One line that helps to choose.
 */
note: string, downloadBytes: number, 
/**
 * This machine has the memory and the cores to run it.
 */
fits: boolean, installed: boolean, };

export type ModelKind = "hearing" | "voice" | "language" | "meaning";

export type NewCard = { title: string, notes?: string, 
/**
 * A person's name, me or Skippy.
 */
assignee?: string, 
/**
 * Like 2026-03-06 or friday 15:30.
 */
due?: string, };

export type NewEvent = { title: string, 
/**
 * Like 2026-03-06T15:30 or friday 15:30. A day alone is all day.
 */
start: string, 
/**
 * A time, or the last day.
 */
end?: string, 
/**
 * The length, in place of an end. 60 if neither is given.
 */
minutes?: number, location?: string, 
/**
 * daily, weekdays, weekly, fortnightly, monthly, yearly or an RRULE.
 */
repeat?: string, 
/**
 * The last day of the repeats.
 */
until?: string, 
/**
 * True for the family calendar.
 */
family?: boolean, };

export type NewFile = { name: string, base64: string, 
/**
 * It is for an ask that is a test turn.
 */
testTurn?: boolean, };

export type NewToken = { id: string, 
/**
 * It is shown only this once.
 */
token: string, };

export type Note = { text: string, 
/**
 * The whole household may read and change it.
 */
shared: boolean, };

export type NoteWrite = { text?: string, 
/**
 * The note to add the text to. Leave it out for a new note.
 */
id?: string, 
/**
 * True puts the text in place of all that the note says.
 */
replace?: boolean, 
/**
 * True lets the whole household see it.
 */
shared?: boolean, 
/**
 * True deletes the note.
 */
remove?: boolean, };

export type Notice = { "type": "connected" } | { "type": "progress", progress: Progress, } | { "type": "conversationChanged", conversationId: string, } | { "type": "settingsChanged" } | { "type": "peopleChanged" } | { "type": "itemsChanged", kind: ItemKind, } | { "type": "inboxChanged" } | { "type": "followThroughChanged" } | { "type": "doorsChanged" } | { "type": "windowWanted" };

export type Nudge = { itemId: string, owed: string, 
/**
 * None if he chose to say nothing.
 */
text: string | null, state: NudgeState, 
/**
 * The person's rating.
 */
right: boolean | null, };

export type NudgeState = "silent" | "preview" | "held" | "sent" | "withdrawn";

export type Occurrence = { 
/**
 * The event's, so all of a series share it.
 */
id: string, title: string, 
/**
 * RFC 3339 in the person's zone, or a date if it is all day.
 */
start: string, 
/**
 * Exclusive, so an event of one whole day ends on the next.
 */
end: string, allDay: boolean, location: string | null, family: boolean, 
/**
 * How it repeats, in words, such as "every Tuesday".
 */
repeats: string | null, 
/**
 * It overlaps another of those listed.
 */
clashes: boolean, };

export type OpenItem = { id: string, 
/**
 * The audience whose record holds it.
 */
household: number, conversationId: string, 
/**
 * A member's name. None is Skippy.
 */
holder: string | null, owed: string, due: string, opened: string, 
/**
 * One that is past its due time is never open.
 */
status: ItemStatus, };

export type Pairing = { code: string, 
/**
 * What the device is called in Settings.
 */
label: string, };

export type People = { 
/**
 * Whoever asked.
 */
me: Member, 
/**
 * Everybody, the owner first.
 */
members: Array<Member>, personas: Array<PersonaInfo>, };

export type PersonaInfo = { id: string, name: string, manner: string, 
/**
 * It reaches the person's own memory and what the household shares.
 */
personal: boolean, };

export type Prepare = { conversationId: string, };

export type Profile = { name?: string, 
/**
 * An empty one follows the machine.
 */
zone?: string, persona?: string, 
/**
 * An empty one is not known.
 */
language?: string, };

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

export type Purpose = { text: string, theirDrifts: Array<string>, hisDrifts: Array<string>, 
/**
 * His first reply after this checks in.
 */
checkIn: string | null, };

export type Recalled = { id: number, turnId: string, conversationId: string, at: string, role: Role, text: string, };

export type Receipt = { id: string, action: Action, kind: ItemKind, 
/**
 * None when the change touched many items, as an import does.
 */
itemId: string | null, 
/**
 * One sentence that says what changed, and on whose list.
 */
summary: string, undo: Undo, 
/**
 * RFC 3339.
 */
at: string, };

export type Remark<T> = { id: string, conversationId: string, 
/**
 * The conversation's.
 */
title: string, at: string, } & T;

export type Reminder = { text: string, 
/**
 * When it next goes off.
 */
at: string, repeat: Cadence, 
/**
 * Repeats count from this time on the person's own clock, so that neither a clock change nor a
 * short month shifts the ones after it.
 */
first: string, 
/**
 * How long it was set to run, if it is a timer.
 */
timerSeconds: number | null, 
/**
 * When it last went off.
 */
rangAt: string | null, };

export type ReminderWrite = { "action": "add", text: string, at: string, repeat?: Cadence, } | { "action": "timer", seconds: number, text?: string, } | { "action": "change", id: string, text?: string, at?: string, repeat?: Cadence, } | { "action": "cancel", id: string, };

export type ReplyEvent = { "type": "recorded", turnId: string, } | { "type": "text", text: string, } | { "type": "working" } | { "type": "progress", text: string, } | { "type": "receipt", receipt: Receipt, } | { "type": "done", answer: Answer, } | { "type": "failed", error: Failure, };

export type Review = { 
/**
 * What the next conversation is told.
 */
handOver: string, 
/**
 * The auditor's, from 1 to 5.
 */
rating: number | null, 
/**
 * The person's, likewise.
 */
theirRating: number | null, mistakes: Array<Mistake>, };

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

export type Service = { "kind": "slack", url?: string, } | { "kind": "whatsappAgent", url?: string, } | { "kind": "whatsappLinked", riskAccepted: boolean, } | { "kind": "mail", address: string, 
/**
 * Like `imaps://imap.gmail.com:993`.
 */
imap?: string, 
/**
 * Like `smtps://smtp.gmail.com:465`, or `smtp://` for STARTTLS.
 */
smtp?: string, 
/**
 * The server whose `Authentication-Results` are believed, like `mx.google.com`.
 */
authenticator?: string, } | { "kind": "caldav", url: string, login: string, 
/**
 * Its name, if the account has several.
 */
calendar?: string, } | { "kind": "googleCalendar", clientId: string, 
/**
 * Its id. An account's main calendar has the account's address.
 */
calendar: string, 
/**
 * One origin that stands for all of Google's.
 */
url?: string, } | { "kind": "subscription", name: string, } | { "kind": "braveSearch", url?: string, } | { "kind": "searxng", url: string, } | { "kind": "mcpProgram", name: string, 
/**
 * The program, and then its arguments. No shell reads them.
 */
command: Array<string>, } | { "kind": "mcpHttp", name: string, url: string, };

export type Serving = { tier: Tier, 
/**
 * The model that the provider says served. None when it failed before saying.
 */
model: string | null, 
/**
 * Cached ones included.
 */
inputTokens: number, cachedTokens: number, outputTokens: number, 
/**
 * US dollars.
 */
cost: number, ms: number, failure: string | null, };

export type Settings = { firstRunDone: boolean, 
/**
 * A device's id, or none to follow the system's choice.
 */
microphone: string | null, loudspeaker: string | null, 
/**
 * A call in the window starts muted, and hears only while a control is held.
 */
pushToTalk: boolean, 
/**
 * The keys that reach the window from any program, such as `Control+Shift+Space`.
 */
shortcut: string | null, 
/**
 * The id of a `voice` model, or `cedar`. None is Cedar if there is an OpenAI key, else John.
 */
voice: string | null, 
/**
 * From 0.5 to 2, where 1 is the voice's own pace.
 */
speed: number, 
/**
 * The id of a `hearing` model.
 */
hearing: string, 
/**
 * What is said in a call is sent to OpenAI to be heard.
 */
hostedHearing: boolean, 
/**
 * The id of the `language` model that runs on this machine.
 */
builtInModel: string, tiers: TierChoices, 
/**
 * US dollars, for all paid calls together.
 */
dailyCap: number, 
/**
 * Read each message on this machine first, to choose its tier.
 */
assess: boolean, 
/**
 * Where "the weather" is, such as "Leeds".
 */
place: string | null, 
/**
 * Serve the home network over HTTPS.
 */
hub: boolean, hubPort: number, 
/**
 * A URL that reaches the Hub from outside the house, through Tailscale or a proxy.
 */
awayAddress: string | null, 
/**
 * Keep this machine from sleeping while Skippy runs.
 */
keepAwake: boolean, 
/**
 * A reply in Slack, WhatsApp or mail has a link to each thing that it changed.
 */
links: boolean, 
/**
 * Conversations are erased after this many days. None keeps them for ever.
 */
retentionDays: number | null, workplace: Workplace, followThrough: FollowSettings, };

export type SettingsChange = { settings: Settings, anthropicKey?: string, 
/**
 * For Cedar and hosted hearing.
 */
openaiKey?: string, 
/**
 * By the server's URL.
 */
serverKeys?: { [key in string]: string }, };

export type SettingsView = { settings: Settings, 
/**
 * This person is the owner.
 */
canChange: boolean, 
/**
 * What serves each tier now, with every tier filled in.
 */
inUse: TierChoices, 
/**
 * Stored, or from `ANTHROPIC_API_KEY`.
 */
hasAnthropicKey: boolean, 
/**
 * Stored, or from `OPENAI_API_KEY`.
 */
hasOpenaiKey: boolean, 
/**
 * The voice that speaks while `settings` names none.
 */
defaultVoice: string, 
/**
 * The default among the voices that run on this machine.
 */
localVoice: string, 
/**
 * The URLs in `settings` for which a key is stored.
 */
serversWithKeys: Array<string>, 
/**
 * `SKIPPY_MODEL_URL`, which overrides every tier while it is set.
 */
serverFromEnvironment: string | null, 
/**
 * US dollars.
 */
spentToday: number, };

export type Stage = { name: StageName, startMs: number, endMs: number, };

export type StageName = "waiting" | "hearing" | "thinking" | "phrasing" | "voicing" | "playing" | "acknowledging";

export type Status = { 
/**
 * Its name.
 */
persona: string, 
/**
 * In this conversation, since its last Clear.
 */
turns: number, 
/**
 * US dollars, for the whole household.
 */
spentToday: number, dailyCap: number, nudgesToday: number, 
/**
 * None in a mode that sends nothing.
 */
nudgeBudget: number | null, 
/**
 * None until something has been written since the start.
 */
lastWrite: LastWrite | null, 
/**
 * What the latest health check found. Only the owner is given it.
 */
troubles: Array<string>, checkedAt: string | null, };

export type Step = "downloading" | "checking" | "converting" | "loading" | "finished";

export type Stranger = { door: Surface, address: string, 
/**
 * What they call themselves, which proves nothing. It may be empty.
 */
name: string, };

export type Surface = "app" | "hub" | "cli" | "slack" | "whatsapp" | "mail";

export type Task = { id: string, 
/**
 * What is to be done, as the model put it.
 */
what: string, 
/**
 * False if it may only read.
 */
changes: boolean, worker: Worker, 
/**
 * Where it was asked, which may be a group's conversation.
 */
conversationId: string, state: TaskState, 
/**
 * How long it was said to take.
 */
band: Band, askedAt: string, startedAt: string | null, endedAt: string | null, 
/**
 * It is stopped then, and never starts later.
 */
deadline: string, 
/**
 * What the worker was last seen to do, such as `reading "quote.txt"`.
 */
progress: string | null, 
/**
 * Oldest first.
 */
corrections: Array<string>, 
/**
 * What the person was told at its end. One that was cancelled has none.
 */
result: string | null, };

export type TaskState = "waiting" | "running" | "done" | "failed" | "cancelled";

export type TaskWrite = { "action": "cancel", id: string, } | { "action": "correct", id: string, text: string, };

export type Tasks = { items: Array<Task>, };

export type Thinker = { "provider": "anthropic", 
/**
 * None takes Sonnet, Opus or Fable, by tier.
 */
model: string | null, } | { "provider": "server" } & Server | { "provider": "builtIn" };

export type Tier = "everyday" | "deep" | "superDeep";

export type TierChoices = { everyday: Thinker | null, deep: Thinker | null, superDeep: Thinker | null, };

export type TierReason = "usual" | "asked" | "weighty" | "passedUp" | "fellBack";

export type Timing = { totalMs: number, stages: Array<Stage>, };

export type ToDevice = { "type": "ready" } | { "type": "hold" } | { "type": "resume" } | { "type": "drop" } | { "type": "event", event: CallEvent, };

export type Todo = { name: string, list: TodoList, done: boolean, 
/**
 * A date, or RFC 3339 in the reader's zone.
 */
due: string | null, 
/**
 * Put off with no date.
 */
someday: boolean, };

export type TodoAction = "add" | "complete" | "reopen" | "date" | "someday" | "rename" | "change" | "remove";

export type TodoList = "own" | "family" | "shopping";

export type TodoWrite = { action: TodoAction, 
/**
 * For every action but `add`.
 */
id?: string, name?: string, 
/**
 * `2026-03-06`, `2026-03-06T15:30` on the person's clock, `someday` or `none`.
 */
due?: string, 
/**
 * For `add` and `change`.
 */
list?: TodoList, };

export type TokenInfo = { id: string, 
/**
 * Their name, or `owner`.
 */
person: string, 
/**
 * What it is for, such as "Phone". It may be empty.
 */
label: string, 
/**
 * RFC 3339.
 */
createdAt: string, };

export type TokenRequest = { 
/**
 * A name. Only the owner may give another's.
 */
person?: string, label?: string, };

export type TokenRevocation = { id: string, };

export type Tone = "neutral" | "warm" | "worried" | "annoyed";

export type ToolClass = "tap" | "reads" | "changes" | "off";

export type Trace = { 
/**
 * None when it was off, failed or took too long.
 */
assessment: Assessment | null, tier: Tier, tierReason: TierReason, 
/**
 * The messages that the model was given from its window, by id.
 */
window: number[], 
/**
 * The messages that it was given from outside its window, by id.
 */
record: number[], 
/**
 * The lasting facts that it was given, by id.
 */
facts: Array<string>, toolsOffered: Array<string>, toolsFired: Array<Fired>, 
/**
 * One for each request, in order.
 */
servings: Array<Serving>, 
/**
 * How many times a claim was stopped for want of a receipt.
 */
claimsStopped: number, 
/**
 * The household goal that the turn served.
 */
goal: string | null, 
/**
 * From the start of the turn until the model's first request was ready.
 */
startMs: number, totalMs: number, };

export type Undo = "possible" | "done" | "impossible";

export type UndoRequest = { receiptId: string, };

export type Word = { text: string, 
/**
 * It is listened for in everybody's calls, and anyone may change it.
 */
shared: boolean, 
/**
 * The turn in which it was corrected. None when it was written by hand.
 */
turnId: string | null, };

export type WordWrite = { "action": "add", text: string, shared: boolean, } | { "action": "change", id: string, text: string, shared: boolean, } | { "action": "remove", id: string, };

export type Worker = { agent: Agent, tier: Tier, };

export type Workplace = { folders: Array<Folder>, 
/**
 * Where a worker starts, and the only place in which it may change files. It is read too.
 */
project: Folder | null, 
/**
 * An outside agent needs a project.
 */
agent: Agent, 
/**
 * The agent's executable, if it is not `claude` or `codex` on the path.
 */
program: string | null, 
/**
 * A task's deadline is this long after it was asked for.
 */
longestMinutes: number, };
