"""Every setting with its words, page by page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from inbox_tray.core import Core
from inbox_tray.notify.chat.phones import SERVICES, Phones
from inbox_tray.setup.doctor import Remedy
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, verbatim
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button, ChoiceBox
from inbox_tray.ui.preferences.controls import HostBoxes, Number, Toggle, WordList
from inbox_tray.ui.preferences.form import FormRow, MoreSettings, SettingsCard, paragraph
from inbox_tray.ui.preferences.phone import PhoneCard
from inbox_tray.ui.preferences.projects import Projects
from inbox_tray.ui.preferences.setting import (
    LoginSwitch,
    Setting,
    UndoableRule,
    Usage,
    away,
    away_approves,
    desk_wait,
)
from inbox_tray.ui.preferences.token import TokenCard
from inbox_tray.ui.preferences.week import Days, Week

Parts = list[QWidget | Text]
PEAK = Text("DeepSeek costs twice as much at peak. Work that spends tokens can wait for the cheap hours.")


@dataclass(frozen=True)
class PageContext:
    core: Core
    tasks: Tasks
    phones: Phones
    remedies: Mapping[Remedy, Callable[[], object]]
    show_peak: Callable[[], object]


def general(context: PageContext) -> Parts:
    setting = partial(Setting, context.core.config)
    open_file = Button(Text("Open the file"), context.remedies[Remedy.EDIT_FILE])
    return [
        SettingsCard(
            setting(
                "language",
                ChoiceBox({"auto": Text("Same as the system"), "zh": "简体中文", "en": "English"}),
                Text("Language"),
                Text("For this app, and for what it tells your agents."),
            )
        ),
        LoginSwitch(context.core.home),
        Text("Notifications"),
        SettingsCard(
            setting(
                "notifications.enabled",
                Toggle(),
                Text("Notify me of new requests"),
                Text("Several at once come as one summary."),
            ),
        ),
        Text("Sessions"),
        SettingsCard(
            setting(
                "resume",
                Toggle(),
                Text("Resume stopped sessions"),
                {
                    True: Text(
                        "After an overload, or once a usage limit is reset. At most six times in a row."
                    ),
                    False: Text("Each stop becomes a request."),
                },
            ),
            setting(
                "keepAwake",
                Toggle(),
                Text("Keep the computer awake"),
                Text("While an agent works, or is about to be resumed. The screen may still turn off."),
            ),
        ),
        MoreSettings(
            SettingsCard(
                setting(
                    "notifications.clickApproves",
                    Toggle(),
                    Text("A click on a notification approves"),
                    Text("Only when it shows the whole call. Otherwise the inbox opens."),
                ),
                FormRow(Text("Peak hours"), PEAK, Button(Text("Set up…"), context.show_peak)),
                FormRow(
                    Text("Editing by hand"),
                    Text("config.json holds all these settings. An edit shows here at once."),
                    open_file,
                ),
            ),
            Text("The command line and scripts"),
            paragraph(
                Text("They need the control token to approve, deny or change settings. This app does not."),
                Tone.MUTED,
            ),
            TokenCard(context.core.home),
        ),
    ]


def protection(context: PageContext) -> Parts:
    setting = partial(Setting, config := context.core.config)
    edit_rules = Button(Text("Edit rules…"), context.remedies[Remedy.EDIT_RULES])
    return [
        SettingsCard(
            setting(
                "enabled",
                Toggle(),
                Text("Check the agents' calls"),
                {
                    True: Text("Risky calls wait for your decision. Off is the same as Pause protection."),
                    False: Text("Paused: nothing is stopped"),
                },
            ),
            FormRow(Text("Rules"), Text("They say which calls pass, wait or are refused."), edit_rules),
            UndoableRule(config),
        ),
        Text("At the desk and away"),
        SettingsCard(away(config), away_approves(config), desk_wait(config)),
        MoreSettings(
            SettingsCard(
                setting(
                    "deferRiskAt",
                    ChoiceBox(
                        {
                            0: Text("Let it pass"),
                            3: Text("Queue from risk 3"),
                            2: Text("Queue from risk 2"),
                            1: Text("Queue from risk 1"),
                        }
                    ),
                    Text("When no rule matches"),
                    {
                        0: Text("The agent's own permissions decide."),
                        3: Text("Only the most dangerous steps wait for you."),
                        2: Text("Steps of medium or high risk wait for you."),
                        1: Text("Any step with some risk waits, unknown programs too."),
                    },
                ),
                setting(
                    "whenOffline",
                    ChoiceBox({"ask": Text("The agent asks"), "pass": Text("Let it pass")}),
                    Text("When Inbox Tray is not running"),
                    {
                        "ask": Text("All but reading goes to the agent's own prompt, or is refused."),
                        "pass": Text("Calls run unchecked. Only watched tools are refused."),
                    },
                ),
            ),
            Text("When an agent would stop to ask"),
            SettingsCard(
                setting(
                    "nativeApproval",
                    ChoiceBox(
                        {
                            "rule": Text("Follow my rules"),
                            "defer": Text("Queue them all"),
                            "allow": Text("Approve them all"),
                        }
                    ),
                    Text("Its permission prompts"),
                    {
                        "rule": Text("Approved if your own allow rules cover the call."),
                        "defer": Text("Each one comes to the inbox, and the agent carries on."),
                        "allow": Text("Whatever the rules do not stop runs without asking."),
                    },
                ),
                setting(
                    "questionTools",
                    WordList(),
                    Text("Its tools for asking questions"),
                    Text("A call of one of these counts as a question for you."),
                ),
            ),
            Text("Approvals"),
            SettingsCard(
                setting(
                    "grantScope",
                    ChoiceBox({"exact": Text("That exact call"), "tool": Text("Any call of the tool")}),
                    Text("An approval covers"),
                    {
                        "exact": Text("One run of the very call that you saw."),
                        "tool": Text("One call of that tool in that session, even one you have not seen."),
                    },
                ),
                setting(
                    "grantTtlMinutes",
                    Number(Text("minutes")),
                    Text("An approval lasts"),
                    Text("Counted from when the agent is told."),
                ),
                setting(
                    "expireHours",
                    Number(Text("hours")),
                    Text("A request expires after"),
                    Text("If it is still undecided, or its approval unused."),
                ),
                setting(
                    "maxQueue",
                    Number(Text("requests")),
                    Text("Keep at most"),
                    Text("The oldest closed ones go first. Open ones always stay."),
                ),
            ),
            Text("Watch list"),
            SettingsCard(
                setting(
                    "watch.enabled",
                    Toggle(),
                    Text("Use the watch list"),
                    Text("Every call of a watched tool needs your yes, however harmless."),
                ),
                setting(
                    "watch.tools",
                    WordList(),
                    Text("Watched tools"),
                    Text("Their names, with commas between. bash covers every agent's shell."),
                ),
                setting(
                    "watch.wait",
                    Toggle(),
                    Text("The agent waits for my answer"),
                    {
                        True: Text("It pauses on the call until you decide."),
                        False: Text("The call is queued, and the agent carries on with other work."),
                    },
                ),
            ),
        ),
    ]


def phone(context: PageContext) -> Parts:
    return [
        *(PhoneCard(context.phones, context.tasks, service) for service in SERVICES),
        Text("When"),
        SettingsCard(
            Setting(
                context.core.config,
                "phone.afterMinutes",
                Number(Text("minutes")),
                Text("Send a request once it has waited"),
                Text("While Away is on, each is sent at once."),
            )
        ),
    ]


def undo(context: PageContext) -> Parts:
    setting = partial(Setting, context.core.config)
    copies, record = context.core.undo, context.core.activity
    lose_copies = Text("Remove all checkpoints and copies? Nothing that has run so far can then be undone.")
    lose_record = Text("Clear the record? Calls that can still be undone stay in it.")
    return [
        SettingsCard(
            setting(
                "undo.enabled",
                Toggle(),
                Text("Take checkpoints for Undo"),
                Text("Around each call that may change files. They cover ignored files too."),
            ),
            Usage(
                context.tasks,
                lambda: copies.used,
                copies.changed,
                copies.clear,
                Text("Remove all history"),
                lose_copies,
            ),
        ),
        Text("Activity"),
        SettingsCard(
            setting(
                "activity.enabled",
                Toggle(),
                Text("Record the agents' calls"),
                Text("All but plain reads. File contents are left out, and likely secrets are masked."),
            ),
            Usage(
                context.tasks,
                record.size,
                record.changed,
                record.clear,
                Text("Clear the record"),
                lose_record,
            ),
        ),
        MoreSettings(
            SettingsCard(
                setting(
                    "undo.maxSizeGib",
                    Number(verbatim("GiB")),
                    Text("History takes at most"),
                    Text("Old versions of large files go first."),
                ),
                setting(
                    "undo.keepDays",
                    Number(Text("days")),
                    Text("History is kept for"),
                    Text("Older calls can no longer be undone."),
                ),
                setting(
                    "activity.keepDays",
                    Number(Text("days")),
                    Text("Activity is kept for"),
                    Text("Older entries are removed."),
                ),
            ),
            Text("Checkpoints by project"),
            Projects(context.core, context.tasks),
        ),
    ]


def peak(context: PageContext) -> Parts:
    setting = partial(Setting, context.core.config)
    return [
        SettingsCard(
            setting(
                "peak.hold",
                Toggle(),
                Text("Hold at peak"),
                Text("Approvals and answers wait for off-peak. Denials go out at once."),
            ),
            Week(context.core.prices, context.core.config, context.core.clock),
        ),
        SettingsCard(
            setting(
                "peak.hosts",
                HostBoxes(context.core.sessions, context.core.home),
                Text("Agents that pay DeepSeek's prices"),
                Text("A session on a DeepSeek model is held whichever agent runs it."),
            ),
        ),
        MoreSettings(
            SettingsCard(
                setting(
                    "peak.windows",
                    WordList(spaces_divide=False),
                    Text("Peak hours on a workday"),
                    Text("In Beijing time, such as 09:00-12:00, 14:00-18:00."),
                ),
                setting(
                    "peak.days",
                    Days(context.core.clock),
                    Text("Your own days"),
                    Text("These overrule the holiday calendar. A holiday has no peak hours."),
                ),
                setting(
                    "peak.deferTools",
                    WordList(),
                    Text("Costly tools"),
                    Text("At peak their calls are held without asking you."),
                ),
                setting(
                    "peak.maxHoldHours",
                    Number(Text("hours")),
                    Text("The longest hold"),
                    Text("After this long it is released, even at peak."),
                ),
            )
        ),
    ]
