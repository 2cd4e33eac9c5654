// What the JavaScript bridges share: talking to the app, reporting sessions, and the policy for when it is out of reach.
// It runs on Node and on Bun. `connect` puts this text in place of a bridge's import, to make one file.
import { readFileSync, statSync } from 'node:fs'
import { connect } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const ROUTES = '/api/dsh-approval-inbox'
const PULSE_MS = 2_000
const BRIEF_MS = 1_000
const DIALOG_MS = 1_000
const LONGEST_OUTPUT = 4_000
const LONGEST_WORDS = 8_000
const PLAIN_READS = ['read', 'read_image', 'glob', 'grep', 'todo_write', 'todowrite']
export const REPLY_MS = 10_000
const RETRY_MS = 1_000
const POLL_SECONDS = 60

/** For an app that has never run, and so has left no policy. */
const FIRST_POLICY = {
  readOnly: [
    ...['read', 'read_image', 'view_image', 'glob', 'grep', 'todo_write', 'todowrite', 'update_plan'],
    ...['ask_user_question', 'question'],
  ],
  watched: [],
  others: 'ask',
  reason:
    'Inbox Tray, which checks tool calls on this machine, cannot be reached, so this call did not run. ' +
    'Ask the user to start Inbox Tray. Do not reach the same end another way.',
}

const FAILED = 'Inbox Tray failed while checking this call, so it did not run. Its log has the details.'

export const isText = value => typeof value === 'string' && value !== ''
const isTextList = value => Array.isArray(value) && value.every(isText)
const isNotice = delivery => isText(delivery?.sessionId) && isText(delivery.text)
const fitsAny = globs => name => globs.some(glob => globPattern(glob).test(name))

/** As the app reads a glob: `*`, `?`, `[set]` and `[!set]`, with slashes, dots and braces as plain characters. */
function globPattern(glob) {
  const source = glob.replace(/\[(!?)(.[^\]]*)\]|[^\w]/gs, (token, negated, set) => {
    if (set) return `[${negated && '^'}${set.replace(/[\\\]^]/g, '\\$&')}]`
    return { '*': '.*', '?': '.' }[token] ?? `\\${token}`
  })
  try {
    return new RegExp(`^${source}$`, 'is')
  } catch {
    return /(?!)/ // a range that runs backwards
  }
}

function parseOrNothing(json) {
  try {
    return JSON.parse(json)
  } catch {}
}

/** The agents ask before they validate, so the arguments may be any JSON. */
export const asArguments = given => (given && typeof given === 'object' && !Array.isArray(given) ? given : { arguments: given })

/** Which folder this process finds at a path, as support/folder_id.py works it out in the app. */
function folderId(path) {
  try {
    const { dev, ino } = statSync(path, { bigint: true })
    return `${process.platform === 'win32' ? 0 : BigInt.asUintN(32, dev)}:${BigInt.asUintN(64, ino)}`
  } catch {
    return 'missing'
  }
}

const located = body => (isText(body.cwd) ? { ...body, folderId: folderId(body.cwd) } : body)

/** It does not keep the agent's process alive. */
export const pause = ms => sleep(ms, null, { ref: false })

/** Waits for reports to leave, and keeps a process that is ending alive for them, but not for long. */
export async function briefly(reports) {
  const timer = new AbortController()
  await Promise.race([reports, sleep(BRIEF_MS, null, { signal: timer.signal })])
  timer.abort()
}

/** The text among the blocks of a message or a result. */
export const textOf = blocks =>
  (Array.isArray(blocks) ? blocks : [])
    .filter(block => block?.type === 'text' && isText(block.text))
    .map(block => block.text)
    .join('\n')

/** A cut through an emoji would leave JSON that the app refuses. */
const wellFormed = text => Buffer.from(text).toString()

/** The app shows the start and the end of a long text. */
const shortened = text =>
  wellFormed(text.length > LONGEST_WORDS ? `${text.slice(0, LONGEST_WORDS - 2_003)}\n…\n${text.slice(-2_000)}` : text)

const timeOf = ms => (Number.isFinite(ms) ? (new Date(ms).toJSON() ?? undefined) : undefined)

/** When a provider's reply says to come back, in milliseconds since 1970. The header holds seconds or a date. */
export function retryTime(headers) {
  const after = headers?.['retry-after']
  return isText(after) ? Date.now() + after * 1000 || Date.parse(after) : undefined
}

/** What `Reports` remembers. It is plain data, so that a bridge that is loaded again can inherit it. */
export const newMemory = () => ({ process: crypto.randomUUID(), sessions: new Map(), waits: new Map(), sending: Promise.resolve() })

/**
 * Tells the app how each session is doing. A bridge passes on its agent's events, and this works out the state.
 * `describe(id)` gives a session's title, folders and root, or a promise of them.
 */
export class Reports {
  #promptSent

  constructor(app, describe, memory = newMemory()) {
    Object.assign(this, { app, describe, memory })
  }

  /** The name to poll under. The app takes its sessions for dead once that poll has gone. */
  get process() {
    return this.memory.process
  }

  has(id) {
    return this.memory.sessions.has(id)
  }

  #session(id) {
    if (!this.has(id)) this.memory.sessions.set(id, { turn: 'idle', justOpened: true })
    return this.memory.sessions.get(id)
  }

  /** True if it was not open before. */
  open(id) {
    if (this.has(id) && this.#session(id).turn !== 'ended') return false
    this.#session(id).turn = 'idle'
    this.report(id)
    return true
  }

  beginTurn(id) {
    const session = this.#session(id)
    if (session.turn === 'busy') return
    Object.assign(session, { turn: 'busy', failure: undefined, justOpened: false })
    this.report(id)
  }

  /** A failure outlasts the end of its turn, and the session's closing too. */
  endTurn(id, turn = 'idle') {
    const session = this.#session(id)
    if (session.turn === turn) return
    session.turn = turn
    for (const [key, wait] of this.memory.waits) if (wait.id === id) this.endWait(key)
    this.report(id)
  }

  close(id) {
    if (!this.has(id)) return
    const session = this.#session(id)
    if (session.turn === 'busy') session.failure ??= { cause: 'killed', detail: '' }
    this.endTurn(id, 'ended')
  }

  /**
   * `error` has any of the HTTP `status`, the agent's `code`, the `message`, and `retryAt` in milliseconds.
   * It shows once the turn has ended, unless the agent has recovered by then.
   */
  fail(id, error) {
    const session = this.#session(id)
    const detail = shortened(String(error.message || error.code || ''))
    const status = Number.isInteger(error.status) && error.status > 0 ? error.status : undefined
    session.failure = { error: { status, code: shortened(String(error.code ?? '')) }, until: timeOf(error.retryAt), detail }
    if (session.turn !== 'busy') this.report(id)
  }

  recover(id) {
    if (this.has(id) && this.#session(id).turn === 'busy') this.#session(id).failure = undefined
  }

  waitToRetry(id, at, message) {
    this.#wait(id, `retry ${id}`, { cause: 'retry', until: timeOf(at) }, message)
  }

  endRetry(id) {
    this.endWait(`retry ${id}`)
  }

  /** Until `endWait(key)`. A dialog that is answered at once, or before `undecided` settles, never shows. */
  waitAtDialog(id, key, question, undecided) {
    this.#wait(id, key, { cause: 'prompt' }, question, Promise.resolve(undecided).then(() => pause(DIALOG_MS)))
  }

  /** A subagent's wait is its root's. */
  #wait(id, key, stall, detail, due) {
    const wait = { id, stall: { ...stall, detail: shortened(String(detail ?? '')) } }
    this.memory.waits.set(key, wait)
    const show = async () => {
      await due
      wait.rootId = (await this.#about(id))?.parentSessionId ?? id
      if (this.memory.waits.get(key) === wait) this.report(wait.rootId)
    }
    show().catch(() => {})
  }

  isWaiting(key) {
    return this.memory.waits.has(key)
  }

  endWait(key) {
    const rootId = this.memory.waits.get(key)?.rootId
    if (this.memory.waits.delete(key) && rootId) this.report(rootId)
  }

  #waitOf(id) {
    const stalls = [...this.memory.waits.values()].filter(wait => wait.rootId === id).map(wait => wait.stall)
    return stalls.find(stall => stall.cause === 'prompt') ?? stalls[0]
  }

  /** The app takes a call for a sign that its session goes on, though the dialog of another may still be open. */
  afterAsking(id) {
    if (this.#waitOf(id)) this.report(id)
  }

  /** The person's own, and no notice. */
  hearPrompt(id, text) {
    if (!text.trim()) return
    Object.assign(this.#session(id), { prompt: shortened(text), message: undefined })
    this.#promptSent = briefly(this.report(id, { typed: true }))
  }

  hearMessage(id, text) {
    if (!text.trim()) return
    this.#session(id).message = shortened(text)
    this.report(id)
  }

  /** A request takes its prompt as it is queued. That has left while the model thought, unless it was instant. */
  promptSent() {
    return this.#promptSent
  }

  #stateOf(id) {
    const { turn, failure, justOpened, prompt, message } = this.#session(id)
    // The app would take the message of a stop with no detail for its error.
    if (failure && turn !== 'busy') return { state: 'stopped', ...failure, prompt, message: failure.detail && message }
    const wait = this.#waitOf(id)
    return wait ? { state: 'waiting', ...wait, prompt, message } : { state: turn, justOpened, prompt, message }
  }

  async #about(id) {
    const session = this.#session(id)
    try {
      session.about = (await this.describe(id)) ?? session.about
    } catch {} // the session has closed, or was deleted
    return session.about
  }

  /** One at a time, so that "idle" never overtakes "busy". */
  report(id, more) {
    const news = { host: this.app.host, sessionId: id, process: this.process, ...this.#stateOf(id), ...more }
    const session = this.#session(id)
    const hasEnded = session.turn === 'ended'
    const send = async () => {
      const about = hasEnded ? session.about : await this.#about(id)
      const answer = await this.app.send('/session', located({ ...about, ...news }), { background: true })
      session.isOver = hasEnded && answer?.status === 200
    }
    return (this.memory.sending = this.memory.sending.then(send).catch(() => {}))
  }

  /** For an app that has missed some reports. A session that has closed here may be open elsewhere by now. */
  reportAll() {
    for (const [id, session] of this.memory.sessions) if (!session.isOver) this.report(id)
  }

  /** Gives the last reports a moment to leave. */
  closeAll(ids = this.memory.sessions.keys()) {
    for (const id of ids) this.close(id)
    return briefly(Promise.all([this.memory.sending, this.app.resultsSent()]))
  }
}

export class App {
  #results = new Set()

  constructor(host, endpointFile) {
    this.host = host
    this.endpointFile = endpointFile
  }

  /** Read for every request: the port, the token and the policy all change while the agent runs. */
  #endpoint() {
    try {
      return JSON.parse(readFileSync(this.endpointFile, 'utf8')) ?? {}
    } catch {
      return {}
    }
  }

  /**
   * What becomes of a call that the app cannot judge: the `action` is `refuse`, `ask` or `pass`.
   * `names` are all those that the tool may go by.
   */
  offline(names) {
    const { offline } = this.#endpoint()
    const sound = isTextList(offline?.readOnly) && isTextList(offline.watched) && [offline.others, offline.reason].every(isText)
    const { watched, readOnly, others, reason } = sound ? offline : FIRST_POLICY
    if (names.some(fitsAny(watched))) return { action: 'refuse', reason }
    return { action: others === 'pass' || names.every(fitsAny(readOnly)) ? 'pass' : 'ask', reason }
  }

  /**
   * `{status, reply}`, or null when nothing comes back. A `background` request lets the process exit.
   * Plain HTTP/1.0, because the runtimes' own clients follow the proxy variables and give up after five minutes.
   */
  async send(route, body, { signal, timeout = REPLY_MS, background = false } = {}) {
    const content = body ? JSON.stringify(body) : '' // a call that cannot be sent must not count as offline
    const { url, token } = this.#endpoint()
    let socket
    const hangUp = () => socket.destroy(new Error('no reply is wanted any more'))
    const timer = timeout && setTimeout(hangUp, timeout).unref()
    try {
      signal?.throwIfAborted()
      const { host, hostname, port } = new URL(url)
      socket = connect(Number(port), hostname)
      if (background) socket.unref()
      signal?.addEventListener('abort', hangUp)
      socket.write(
        `${body ? 'POST' : 'GET'} ${ROUTES}${route} HTTP/1.0\r\nHost: ${host}\r\nAuthorization: Bearer ${token}\r\n` +
          `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`,
      )
      const [, status, json] = /^\S+ (\d+).*?\r\n\r\n(.*)/s.exec((await buffer(socket)).toString())
      return { status: Number(status), reply: parseOrNothing(json) }
    } catch {
      return null
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', hangUp)
    }
  }

  async answers() {
    return (await this.send('/counts', undefined, { background: true }))?.status === 200
  }

  /** `{granted}` or `{refusal}`, or null when the app is out of reach or is not understood. */
  async #judge(route, call, options) {
    const { status, reply } = (await this.send(route, call, options)) ?? {}
    // With 401 and 404, whatever has the port now is not the app that wrote the endpoint file.
    if (status >= 400 && status !== 401 && status !== 404) return { refusal: isText(reply?.error) ? reply.error : FAILED }
    if (status !== 200) return null
    if (['pass', 'allow'].includes(reply?.decision)) return { granted: reply.decision === 'allow' }
    if (['defer', 'deny'].includes(reply?.decision) && isText(reply.reason)) return { refusal: reply.reason }
    return null
  }

  /**
   * A verdict, waited for as long as the app shows signs of life.
   * A person may take hours over a watched tool, and the app minutes over a copy for Undo.
   */
  async ask(route, call, signal) {
    const over = new AbortController()
    const watchPulse = async () => {
      do await pause(PULSE_MS)
      while (!over.signal.aborted && (await this.answers()))
      over.abort()
    }
    void watchPulse()
    try {
      return await this.#judge(route, located(call), { signal: AbortSignal.any([signal, over.signal].filter(Boolean)), timeout: 0 })
    } finally {
      over.abort()
    }
  }

  /**
   * Offers in the inbox a dialog that the agent is showing. The verdict has `granted` or `refusal` if the person
   * answers there first. Abort `signal` once the dialog has closed.
   */
  async offer(call, signal) {
    return (await this.ask('/prompt', { ...call, open: true }, signal)) ?? {}
  }

  /** Says how a call ended that the app let through. Nothing waits for it but `resultsSent`. */
  reportResult({ call: { sessionId, callId, tool }, granted }, { ok, exitCode, output }) {
    const isRead = PLAIN_READS.includes(tool)
    if (!callId || (isRead && !granted)) return
    const end = isText(output) && !(isRead && ok) ? wellFormed(output.trimEnd().slice(-LONGEST_OUTPUT)) : ''
    const result = { host: this.host, sessionId, callId, ok, exitCode: Number.isInteger(exitCode) ? exitCode : undefined }
    const sending = this.send('/result', { ...result, output: end }, { background: true })
    this.#results.add(sending)
    void sending.then(() => this.#results.delete(sending))
  }

  resultsSent() {
    return Promise.all(this.#results)
  }

  /** `{deliveries, reportAgain}` within `wait` seconds, or null when the app is out of reach. */
  async poll(process, wait, signal) {
    const route = `/deliveries?host=${this.host}&wait=${wait}&process=${process}`
    const { reply } = (await this.send(route, undefined, { signal, timeout: wait * 1000 + REPLY_MS, background: true })) ?? {}
    return Array.isArray(reply?.deliveries) && reply.deliveries.every(isNotice) ? reply : null
  }

  /**
   * Keeps a poll open, by which the app knows that this process lives. So it waits for neither callback.
   * `onFound` comes when the app may have missed reports, and `onNotices` with each answer, even an empty one.
   */
  async listen(process, { isWanted, signal, onFound, onNotices }) {
    for (let reached = false; isWanted(); ) {
      const reply = await this.poll(process, reached ? POLL_SECONDS : 0, signal)
      if (reply && (!reached || reply.reportAgain)) onFound()
      if (reply) onNotices(reply.deliveries)
      else await pause(RETRY_MS)
      reached = reply !== null
    }
  }
}
