"""The Web API's methods. A function's parameters are the arguments that its method takes."""

import inspect
import json
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import Any

from doors.connecting import Json
from doors.person import File
from doors.slack.workspace import BOT, BOT_ID, EVENT_TYPES, NAMES, TEAM, Channel, Workspace

MAX_TEXT = 4000
MAX_PAGE = 999
# Slack may give fewer than `limit`, so a client must follow the cursor.
CHANNELS_A_PAGE = 2
YES = ("1", "true")


class Refusal(Exception):
    """Its text is Slack's `error`."""


class Methods:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        # The name and length of each upload that was announced, and the bytes that came.
        self.promised: dict[str, tuple[str, int]] = {}
        self.uploaded: dict[str, bytes] = {}

    def call(self, name: str, caller: str, form: dict[str, str]) -> Json:
        methods: dict[str, Callable[..., Json]] = {
            "auth.test": self.who,
            "users.info": self.user,
            "users.conversations": self.channels,
            "conversations.info": lambda _, channel: {"channel": self.channel(channel).info()},
            "conversations.open": self.open,
            "conversations.history": self.history,
            "conversations.replies": self.replies,
            "chat.postMessage": self.post,
            "files.getUploadURLExternal": self.begin_upload,
            "files.completeUploadExternal": self.complete_upload,
        }
        if name not in methods:
            raise Refusal("unknown_method")
        try:
            inspect.signature(methods[name]).bind(caller, **form)
        except TypeError:
            raise Refusal("invalid_arguments") from None
        return methods[name](caller, **form)

    def channel(self, id: str) -> Channel:
        if id not in self.workspace.channels:
            raise Refusal("channel_not_found")
        return self.workspace.channels[id]

    def joined(self, id: str, caller: str) -> Channel:
        channel = self.channel(id)
        if caller not in channel.members:
            is_public = channel.kind == "public_channel"
            raise Refusal("not_in_channel" if is_public else "channel_not_found")
        return channel

    def who(self, caller: str) -> Json:
        bot = {"bot_id": BOT_ID} if caller == BOT else {}
        return {"user_id": caller, "user": NAMES[caller], "team_id": TEAM, "team": "Home"} | bot

    def user(self, _: str, user: str) -> Json:
        if user not in NAMES:
            raise Refusal("user_not_found")
        # Many people never set a display name.
        profile = {"display_name": "", "real_name": NAMES[user]}
        about = {"id": user, "team_id": TEAM, "is_bot": user == BOT, "tz": "Etc/UTC"}
        return {"user": about | {"real_name": NAMES[user], "profile": profile}}

    def channels(
        self,
        caller: str,
        types: str = "public_channel",
        limit: str = "100",
        cursor: str = "",
        exclude_archived: str = "",
        user: str = "",
    ) -> Json:
        """Of another user's private channels, only those that the caller is in too."""
        if user and user not in NAMES:
            raise Refusal("user_not_found")
        if not set(types.split(",")) <= EVENT_TYPES.keys():
            raise Refusal("invalid_types")
        found = [
            channel.info()
            for channel in list(self.workspace.channels.values())
            if channel.kind in types.split(",")
            and (user or caller) in channel.members
            and (channel.kind == "public_channel" or caller in channel.members)
        ]
        return page("channels", found, min(number(limit), CHANNELS_A_PAGE), cursor)

    def open(self, caller: str, users: str) -> Json:
        if users not in NAMES:
            raise Refusal("user_not_found")
        return {"channel": {"id": self.workspace.direct(users if caller == BOT else caller).id}}

    def history(self, caller: str, channel: str, **wanted: str) -> Json:
        every = self.joined(channel, caller).messages
        parents = [each for each in every if each.get("thread_ts", each["ts"]) == each["ts"]]
        return listing(parents[::-1], wanted)

    def replies(self, caller: str, channel: str, ts: str, **wanted: str) -> Json:
        if not self.joined(channel, caller).find(ts):
            raise Refusal("thread_not_found")
        every = self.channel(channel).messages
        thread = [each for each in every if each.get("thread_ts", each["ts"]) == ts]
        return listing(thread, wanted, always=ts)

    def post(
        self,
        caller: str,
        channel: str,
        text: str,
        thread_ts: str = "",
        metadata: str = "null",
        unfurl_links: str = "true",
        unfurl_media: str = "true",
    ) -> Json:
        where = self.workspace.direct(channel) if channel in NAMES else self.channel(channel)
        marks = parsed(metadata)
        if not text.strip():
            raise Refusal("no_text")
        if len(text) > MAX_TEXT:
            raise Refusal("msg_too_long")
        if thread_ts and not where.find(thread_ts):
            raise Refusal("thread_not_found")
        if marks and not (marks.get("event_type") and isinstance(marks.get("event_payload"), dict)):
            raise Refusal("invalid_metadata_format")
        # Slack allows it, but would then fetch any link that a model wrote.
        if caller == BOT and (unfurl_links in YES or unfurl_media in YES):
            raise Refusal("links_would_unfurl")
        bot_id = BOT_ID if caller == BOT else ""
        message = self.workspace.post(
            where, caller, text, thread_ts=thread_ts, metadata=marks, bot_id=bot_id
        )
        return {"channel": where.id, "ts": message["ts"], "message": message}

    def begin_upload(self, _: str, filename: str, length: str) -> Json:
        id = f"F0UP{len(self.promised)}"
        self.promised[id] = filename, number(length)
        return {"file_id": id, "upload_url": f"{self.workspace.origin}/upload/{id}"}

    def complete_upload(
        self, caller: str, files: str, channel_id: str, thread_ts: str = ""
    ) -> Json:
        where, kept = self.channel(channel_id), []
        for id in (file["id"] for file in parsed(files)):
            if id not in self.uploaded or len(self.uploaded[id]) != self.promised[id][1]:
                raise Refusal("file_not_found")
            kept.append(self.workspace.keep(File(self.promised[id][0], self.uploaded.pop(id)), id))
        self.workspace.post(where, caller, "", files=kept, thread_ts=thread_ts)
        return {"files": kept}


def listing(messages: list[Json], wanted: dict[str, str], always: str = "") -> Json:
    """A thread's first message is `always` given, whatever the range."""
    if wanted.keys() - set("oldest latest inclusive limit cursor include_all_metadata".split()):
        raise Refusal("invalid_arguments")
    try:
        ends = Decimal(wanted.get("oldest") or 0), Decimal(wanted.get("latest") or "Infinity")
    except InvalidOperation:
        raise Refusal("invalid_ts") from None

    def is_wanted(ts: str) -> bool:
        on_an_end = wanted.get("inclusive") in YES and Decimal(ts) in ends
        return ts == always or on_an_end or ends[0] < Decimal(ts) < ends[1]

    found = [dict(message) for message in messages if is_wanted(message["ts"])]
    if wanted.get("include_all_metadata") not in YES:
        for message in found:
            message.pop("metadata", None)
    limit = min(number(wanted.get("limit", "100")), MAX_PAGE)
    return page("messages", found, limit, wanted.get("cursor", ""))


def page(name: str, found: list[Json], limit: int, cursor: str) -> Json:
    start = number(cursor.removeprefix("from=")) if cursor else 0
    more = start + limit < len(found)
    following = {"next_cursor": f"from={start + limit}" if more else ""}
    return {name: found[start : start + limit], "has_more": more, "response_metadata": following}


def number(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise Refusal("invalid_arguments")
    return int(text)


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise Refusal("invalid_json") from None
