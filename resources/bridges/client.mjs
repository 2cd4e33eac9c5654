// What the JavaScript bridges share: talking to the app, and the policy for when it is out of reach.
// It runs on Node and on Bun. `connect` puts this text in place of a bridge's import, to make one file.
import { readFileSync, statSync } from 'node:fs'
import { connect } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const ROUTES = '/api/dsh-approval-inbox'
const PULSE_MS = 2_000
const BRIEF_MS = 1_000
const LONGEST_OUTPUT = 4_000
const LONGEST_WORDS = 8_000
const PLAIN_READS = ['read', 'read_image', 'glob', 'grep', 'todo_write', 'todowrite']
export const REPLY_MS = 10_000
export const RETRY_MS = 1_000
export const POLL_SECONDS = 60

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
  wellFormed(text.length > LONGEST_WORDS ? text.slice(0, LONGEST_WORDS / 2) + text.slice(-LONGEST_WORDS / 2) : text)

/** For each root session, the person's last prompt and the agent's last message since. */
export class Words {
  #latest = new Map()
  #promptSent

  /** `report` sends what is known of a session, and returns a promise of that. */
  constructor(report) {
    this.report = report
  }

  of(sessionId) {
    return this.#latest.get(sessionId)
  }

  hearPrompt(sessionId, text) {
    if (!text.trim()) return
    this.#latest.set(sessionId, { prompt: shortened(text), message: undefined })
    this.#promptSent = briefly(this.report(sessionId))
  }

  hearMessage(sessionId, text) {
    if (!text.trim()) return
    this.#latest.set(sessionId, { ...this.of(sessionId), message: shortened(text) })
    this.report(sessionId)
  }

  forget(sessionId) {
    this.#latest.delete(sessionId)
  }

  /** A request takes its prompt as it is queued. That has left while the model thought, unless it was instant. */
  promptSent() {
    return this.#promptSent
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

  reportSession(news, options) {
    return this.send('/session', located(news), options)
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

  /** The notices that are offered within `wait` seconds, or null when the app is out of reach. */
  async notices(process, wait, signal) {
    const route = `/deliveries?host=${this.host}&wait=${wait}&process=${process}`
    const answer = await this.send(route, undefined, { signal, timeout: wait * 1000 + REPLY_MS, background: true })
    const deliveries = answer?.reply?.deliveries
    return Array.isArray(deliveries) && deliveries.every(isNotice) ? deliveries : null
  }
}
