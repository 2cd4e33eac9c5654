// Inbox Tray's bridge for pi. `inbox-tray connect pi` installs it and overwrites any edit.
//
// It carries calls to the app and notices back, and decides only while the app is out of reach.
// pi refuses a call whose handler throws, so the gate catches nothing.
import { App, asArguments, briefly, pause, REPLY_MS, Reports, retryTime, textOf } from './client.mjs'

const ENDPOINT_FILE = 'set by connect'
const TICK_MS = 250
/** pi drops a prompt from its command line if a notice has started a turn first. */
const OPENING_MS = 1_000
const ELSEWHERE = { ok: false, error: 'exited', elsewhere: true }

const app = new App('pi', ENDPOINT_FILE)

export default function (pi) {
  let current
  // A program that embeds pi may never send `session_start`.
  const on = (name, handle) => pi.on(name, (event, ctx) => handle((current ??= new Session(pi, ctx)), event, ctx))

  on('session_start', session => void session.report())
  on('session_info_changed', session => void session.report())
  on('model_select', session => void session.report())
  on('input', ({ id, reports }, { source, text }) => void (source === 'extension' || reports.hearPrompt(id, text)))
  on('agent_start', session => session.beginTry())
  on('after_provider_response', (session, response) => void (session.response = response))
  on('message_end', (session, { message }) => session.hear(message))
  on('tool_call', (session, event, ctx) => session.gate(event, ctx.signal))
  on('tool_result', (session, event) => session.reportResult(event))
  on('turn_end', (session, _, ctx) => void (session.failure || ctx.signal?.aborted || session.notices.handOver()))
  on('agent_end', session => void session.expectRetry().catch(() => {}))
  on('session_before_compact', session => session.endRetry())
  on('agent_settled', (session, { aborted }) => session.settle(aborted))
  on('ui_prompt_start', ({ id, reports }, { title }) => reports.waitAtDialog(id, 'dialog', title))
  on('ui_prompt_end', ({ reports }) => reports.endWait('dialog'))
  pi.on('session_shutdown', async () => {
    await current?.close()
    current = undefined
  })
}

/** pi has one session open at a time. */
class Session {
  #closed = new AbortController()
  /** The calls that the app let through, until their results come. */
  #running = new Map()
  /** `possible` once a try has failed, and `awaited` once pi has shown that it will try again. */
  #retry

  constructor(pi, ctx) {
    this.ctx = ctx
    this.id = ctx.sessionManager.getSessionId()
    this.reports = new Reports(app, () => this.#describe())
    this.notices = new Notices(pi, this)
    this.reports.open(this.id)
    void app.listen(this.reports.process, {
      isWanted: () => !this.isClosed,
      signal: this.#closed.signal,
      onFound: () => this.reports.reportAll(),
      onNotices: notices => notices.forEach(notice => this.notices.take(notice)),
    })
  }

  get isClosed() {
    return this.#closed.signal.aborted
  }

  #describe() {
    const { cwd, model, sessionManager } = this.ctx
    return { host: app.host, sessionId: this.id, title: sessionManager.getSessionName(), model: model?.id, cwd, projectDir: cwd }
  }

  report() {
    return this.reports.report(this.id)
  }

  /** pi has no prompt of its own, so a call that would go there while the app is off is refused. */
  async gate({ toolName: tool, toolCallId: callId, input }, signal) {
    const call = { ...this.#describe(), tool, args: asArguments(input), callId }
    await this.reports.promptSent()
    const verdict = await app.ask('/gate', call, signal)
    this.reports.afterAsking(this.id)
    signal?.throwIfAborted()
    if (verdict?.refusal) return { block: true, reason: verdict.refusal }
    if (verdict) return void this.#running.set(callId, { call, granted: verdict.granted })
    const { action, reason } = app.offline([tool])
    if (action !== 'pass') return { block: true, reason }
  }

  reportResult({ toolCallId, isError, content, structuredContent }) {
    const running = this.#running.get(toolCallId)
    if (!this.#running.delete(toolCallId)) return
    const exitCode = structuredContent?.exit_code
    app.reportResult(running, { ok: !isError && !exitCode, exitCode, output: textOf(content) })
  }

  /** A turn has one try, and one more for each retry. */
  beginTry() {
    this.failure = undefined
    this.endRetry()
    this.reports.beginTurn(this.id)
  }

  async hear({ role, content, stopReason, errorMessage: message }) {
    if (role === 'user') await this.notices.confirm(textOf(content))
    if (role !== 'assistant') return
    // A stream can break after a reply that began well.
    const { status, headers } = this.response?.status >= 400 ? this.response : {}
    this.response = undefined
    this.failure = stopReason === 'error' ? { status, message, retryAt: retryTime(headers) } : undefined
    if (this.failure) return this.reports.fail(this.id, this.failure)
    this.reports.recover(this.id)
    this.reports.hearMessage(this.id, textOf(content))
  }

  /** No event tells of a retry. pi edits the failed try out of the conversation, and neither settles nor compacts. */
  async expectRetry() {
    const { failure } = this
    if (!failure) return
    this.#retry = 'possible'
    await pause(TICK_MS)
    if (!this.#retry || this.isClosed || this.ctx.sessionManager.getLeafEntry()?.type !== 'context_edit') return
    this.#retry = 'awaited'
    this.reports.waitToRetry(this.id, undefined, failure.message)
  }

  endRetry() {
    this.#retry = undefined
    this.reports.endRetry(this.id)
  }

  /** Esc during the wait for a retry is not reported as an abort, and must not be followed by resuming. */
  settle(aborted) {
    if (aborted || this.#retry === 'awaited') this.reports.recover(this.id)
    else if (this.failure) this.notices.giveBack()
    for (const toolCallId of this.#running.keys()) this.reportResult({ toolCallId, isError: true })
    this.#retry = undefined
    this.reports.endTurn(this.id)
  }

  async close() {
    this.notices.close()
    await this.reports.closeAll()
    this.#closed.abort()
  }
}

/**
 * Notices wait here and not in pi's own queue, which Esc empties into the person's draft.
 * `sendUserMessage` reports no failure, so a notice counts as delivered once it shows in the conversation.
 */
class Notices {
  #waiting = new Map()
  /** The app offers a notice again when its acknowledgement is lost. */
  #unacknowledged = new Set()
  #opening = pause(OPENING_MS)
  #isClosed = false

  constructor(pi, session) {
    Object.assign(this, { pi, session })
  }

  take(notice) {
    if (this.#unacknowledged.has(notice.id)) return void this.#acknowledge(notice, { ok: true })
    if (this.#isClosed || notice.sessionId !== this.session.id) return void this.#acknowledge(notice, ELSEWHERE)
    if (this.#waiting.has(notice.id)) return
    this.#waiting.set(notice.id, notice)
    this.#wakeFor(notice).catch(error => this.#acknowledge(notice, { ok: false, error: String(error.message) }))
  }

  async #wakeFor(notice) {
    const { ctx } = this.session
    await this.#opening
    for (let idleMs = 0; this.#waiting.get(notice.id) === notice; await pause(TICK_MS)) {
      // With no interface, an idle pi is about to start its one turn, or to exit.
      if (!ctx.hasUI || !ctx.isIdle()) continue
      this.handOver()
      if ((idleMs += TICK_MS) > REPLY_MS) await this.#acknowledge(notice, { ok: false, error: 'dropped' })
    }
  }

  /** As one message, since pi takes one at a time. */
  handOver() {
    const notices = [...this.#waiting.values()].filter(notice => !notice.sentAs)
    const text = notices.map(notice => notice.text).join('\n\n')
    for (const notice of notices) notice.sentAs = text
    if (text) this.pi.sendUserMessage(text, { deliverAs: 'steer' })
  }

  /** Another extension may have added to the message. */
  async confirm(text) {
    const arrived = [...this.#waiting.values()].filter(({ sentAs }) => sentAs && text.includes(sentAs))
    if (arrived.length > 0) await briefly(Promise.all(arrived.map(notice => this.#acknowledge(notice, { ok: true }))))
  }

  /** The app decides when a session that has stopped hears of them. */
  giveBack(answer = { ok: false, elsewhere: true }) {
    for (const notice of this.#waiting.values()) void this.#acknowledge(notice, answer)
  }

  close() {
    this.#isClosed = true
    this.giveBack(ELSEWHERE)
  }

  async #acknowledge({ id }, answer) {
    this.#waiting.delete(id)
    if (answer.ok) this.#unacknowledged.add(id)
    const sent = await app.send('/deliveries/ack', { id, process: this.session.reports.process, ...answer })
    if (sent?.status === 200) this.#unacknowledged.delete(id)
  }
}
