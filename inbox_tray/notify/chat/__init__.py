"""Requests as cards in a chat, which the person decides with buttons and replies.

A notification comes and goes. A card stays, so each one is kept in a `record`, and the `outbox` brings the
chat into step with the inbox whenever either changes. That makes a restart and a lost link the same case.
`cards` words what is sent, the `sender` deals with refusals and time-outs, and `responses` acts on what comes
back.

An agent may read the bot's secret, and could then rewrite a card. So a card that can decide is never edited
by this app: a card that differs was altered by someone else, and a change is sent as a new card.
"""
