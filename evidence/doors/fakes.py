"""The text doors, by name."""

from collections.abc import Callable

from doors.door import Door
from doors.mail.post_office import PostOffice
from doors.slack.service import Slack
from doors.whatsapp.service import Whatsapp

FAKES: dict[str, Callable[[], Door]] = {"slack": Slack, "whatsapp": Whatsapp, "mail": PostOffice}
