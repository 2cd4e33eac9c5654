// OpenCode 1. Its plugins run in the process of the terminal, of `opencode run` or of `opencode serve`.
import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { parseArgs, promisify } from 'node:util'
import { asArguments, isText, newMemory, pause, REPLY_MS, Reports, retryTime, textOf } from './client.mjs'
import { app, deliverNotices, fetchNotices, HOST, OfferedPrompts, offlineVerdict, permissionText } from './opencode_shared.mjs'

/** Time for the prompts of parallel calls to gather. */
const PROMPT_MS = 750
/** With one of these, OpenCode answers its prompts by itself, and on a busy machine that takes longer. */
const AUTO_FLAGS = ['--auto', '--yolo', '--dangerously-skip-permissions']
const DIALOG_ENDS = ['permission.replied', 'question.replied', 'question.rejected']

/** OpenCode calls this once for each directory that it works in, and again when its settings change. */
export async function server({ client, directory, worktree }) {
  const disposed = new AbortController()
  const sessions = new Sessions(client, directory, worktree)
  const { reports } = sessions
  const calls = new Calls(client, sessions)
  startedWith ??= commandLine().catch(() => [])
  void deliverNotices(sessions, () => !disposed.signal.aborted, disposed.signal)
  return {
    'tool.execute.before': (input, { args }) => calls.begin(input, args),
    'tool.execute.after': async (input, result) => calls.end(input, outcomeOf(result)),
    'chat.message': async ({ sessionID }, { parts }) => sessions.hearPrompt(sessionID, parts),
    async event({ event: { type, properties } }) {
      if (type === 'session.updated') sessions.update(properties.info)
      if (type === 'message.part.updated') {
        const { part } = properties
        // The hook after a tool is skipped when the tool throws, or its prompt is rejected.
        if (part.state?.status === 'error') calls.end(part, { ok: false, output: part.state.error })
        // Only the model's text has an end.
        if (part.type === 'text' && part.time?.end) sessions.hearMessage(part)
        if (part.type === 'step-finish') reports.recover(part.sessionID)
      }
      if (type === 'permission.asked') calls.prompted(properties)
      if (type === 'question.asked') {
        reports.waitAtDialog(properties.sessionID, properties.id, properties.questions.map(each => each.question).join('\n'))
      }
      if (DIALOG_ENDS.includes(type)) calls.answered(properties.requestID)
      if (type === 'session.error') sessions.hearError(properties)
      if (type === 'session.status') {
        sessions.hearStatus(properties)
        if (properties.status.type === 'idle') calls.endTurn(properties.sessionID)
      }
    },
    async dispose() {
      disposed.abort()
      await reports.closeAll()
    },
  }
}

// Calls

/** A command that was stopped or timed out has null for its status. An MCP tool's result is as its server gave it. */
function outcomeOf(result) {
  const exitCode = result?.metadata?.exit
  const ok = !result?.isError && (exitCode === undefined || exitCode === 0)
  return { ok, exitCode, output: result?.output ?? textOf(result?.content) }
}

class Calls {
  /** The calls that are under way. OpenCode's own prompt names its call by id alone. */
  #running = new Map()
  #prompts = new Map()
  #untold = new Map()
  #offered = new OfferedPrompts()
  #settling

  constructor(client, sessions) {
    this.client = client
    this.sessions = sessions
  }

  /** Throwing refuses the call, and the model reads the message. */
  async begin({ tool, sessionID, callID }, given) {
    const state = { sessionID, ended: new AbortController() }
    this.#running.set(`${sessionID} ${callID}`, state)
    state.call = { ...(await this.sessions.describe(sessionID)), tool, args: asArguments(given), callId: callID }
    await this.sessions.reports.promptSent()
    const verdict = await app.ask('/gate', state.call, state.ended.signal)
    this.sessions.reports.afterAsking(sessionID)
    state.ended.signal.throwIfAborted()
    Object.assign(state, verdict ?? offlineVerdict(tool), { judged: Boolean(verdict) })
    if (state.refusal) throw new Error(state.refusal)
  }

  end({ sessionID, callID }, outcome) {
    const state = this.#running.get(`${sessionID} ${callID}`)
    // A call that is still at the gate stays, so that the end of its turn hangs up on it.
    if (state?.judged === undefined) return
    this.#running.delete(`${sessionID} ${callID}`)
    if (state.judged && !state.refusal) app.reportResult(state, outcome)
  }

  /** No signal reaches a hook when its turn is aborted. Hanging up cancels a watched call's request. */
  endTurn(sessionID) {
    for (const [key, state] of this.#running) {
      if (state.sessionID !== sessionID) continue
      state.ended.abort()
      this.end({ sessionID, callID: state.call?.callId }, { ok: false })
      this.#running.delete(key)
    }
    for (const [id, state] of this.#prompts) if (state.sessionID === sessionID) this.#prompts.delete(id)
    const untold = this.#untold.get(sessionID)
    if (this.#untold.delete(sessionID)) void this.sessions.wake(sessionID, untold)
  }

  prompted({ id, sessionID, tool, permission, patterns }) {
    const answering = this.#answer(id, this.#running.get(`${sessionID} ${tool?.callID}`))
    this.sessions.reports.waitAtDialog(sessionID, id, permissionText(permission, patterns), answering)
  }

  /** A prompt that is still open after this is left to the person. */
  async #answer(id, state) {
    if (state?.granted) return this.#reply(id, { reply: 'once' })
    // The app has not judged a call that passed offline, so it has no say in that call's prompt.
    if (state && !state.offline) this.#prompts.set(id, state)
    await pause(await promptWait())
    if (this.#prompts.has(id)) this.#settling = this.#settle(state.sessionID)
    await this.#settling
  }

  answered(id) {
    this.#prompts.delete(id)
    this.#offered.withdraw(id)
    this.sessions.reports.endWait(id)
  }

  /** Rejecting one prompt makes OpenCode reject the session's others and end the turn, so approvals go first. */
  async #settle(sessionID) {
    const prompts = [...this.#prompts].filter(([, state]) => state.sessionID === sessionID)
    for (const [id] of prompts) this.#prompts.delete(id)
    const refused = []
    for (const [id, state] of prompts) {
      const verdict = await app.ask('/prompt', state.call, state.ended.signal)
      this.sessions.reports.afterAsking(sessionID)
      state.refusal = verdict?.refusal
      if (verdict?.refusal) refused.push({ id, reason: verdict.refusal })
      state.granted = verdict?.granted
      if (state.granted) await this.#reply(id, { reply: 'once' })
    }
    if (refused.length === 0) {
      const left = prompts.filter(([id, state]) => !state.granted && this.sessions.reports.isWaiting(id))
      for (const [id, state] of left) void this.#offered.offer(id, state, (reply, message) => this.#reply(id, { reply, message }))
      return
    }
    const [first, ...others] = refused
    const isWorker = prompts[0][1].call.parentSessionId
    if (others.length > 0 && !isWorker) this.#untold.set(sessionID, others.map(each => each.reason).join('\n\n'))
    await this.#reply(first.id, { reply: 'reject', message: first.reason })
  }

  /** The client's public method for this takes no message. On a failure the prompt stays with the person. */
  async #reply(id, body) {
    await this.client._client.post({ url: `/permission/${id}/reply`, body }).catch(() => {})
  }
}

// Sessions

/**
 * For each directory, the state of the sessions that this process has had open. Every process can load every
 * session, so no other is ever woken.
 */
const opened = new Map()

/** Not `process.argv`: the terminal runs its plugins in a worker, which is given no arguments. */
async function commandLine() {
  if (process.platform === 'linux') return (await readFile('/proc/self/cmdline', 'utf8')).split('\0')
  const [program, ...words] =
    process.platform === 'win32'
      ? ['powershell', '-NoProfile', `(Get-CimInstance Win32_Process -Filter 'ProcessId=${process.pid}').CommandLine`]
      : ['/bin/ps', '-ww', '-o', 'args=', '-p', String(process.pid)]
  const { stdout } = await promisify(execFile)(program, words, { timeout: REPLY_MS, windowsHide: true })
  return stdout.split(/[\s"]+/)
}

let startedWith

const promptWait = () => startedWith.then(args => (args.some(word => AUTO_FLAGS.includes(word)) ? REPLY_MS : PROMPT_MS))

/** Nothing tells a plugin which session the terminal shows, but its command line may. */
async function resumedSession() {
  const options = { session: { type: 'string', short: 's' } }
  const { values, positionals } = parseArgs({ args: await startedWith, options, strict: false })
  return positionals.includes('run') || values.fork ? undefined : values.session
}

class Sessions {
  #known = new Map()
  /** The notices on their way in, which OpenCode takes for the person's prompts. */
  #waking = new Set()

  constructor(client, directory, worktree) {
    this.client = client
    // Outside a repository, OpenCode's worktree is the root of the disk.
    this.place = { cwd: directory, projectDir: worktree === '/' ? directory : worktree }
    if (!opened.has(directory)) opened.set(directory, newMemory())
    this.reports = new Reports(app, id => this.describe(id), opened.get(directory))
  }

  async #read(id) {
    const { data } = await this.client.session.get({ path: { id } })
    return data
  }

  /** A subagent goes by its root's title. */
  async describe(sessionId) {
    const session = this.#known.get(sessionId) ?? (await this.#read(sessionId))
    const parent = session?.parentID && (await this.describe(session.parentID))
    const ownTitle = /^New session - \d{4}-/.test(session?.title) ? undefined : session?.title
    return {
      host: HOST,
      sessionId,
      parentSessionId: parent ? (parent.parentSessionId ?? parent.sessionId) : undefined,
      title: parent ? parent.title : ownTitle,
      model: session?.model?.id,
      ...this.place,
    }
  }

  update(session) {
    const before = this.#known.get(session.id)
    this.#known.set(session.id, session)
    const changed = before?.title !== session.title || before?.model?.id !== session.model?.id
    if (changed && this.reports.has(session.id)) this.reports.report(session.id)
  }

  hearPrompt(id, parts) {
    const text = textOf(parts.filter(part => !part.synthetic && !part.ignored))
    this.#open(id)
    if (!this.#waking.delete(text) && !this.#known.get(id)?.parentID) this.reports.hearPrompt(id, text)
  }

  hearMessage({ sessionID, text, synthetic }) {
    if (isText(text) && !synthetic && !this.#known.get(sessionID)?.parentID) this.reports.hearMessage(sessionID, text)
  }

  #open(id) {
    if (this.reports.open(id)) void fetchNotices(this)
  }

  hearStatus({ sessionID: id, status }) {
    this.#open(id)
    if (status.type === 'idle') return this.reports.endTurn(id)
    this.reports.beginTurn(id)
    if (status.type === 'retry') this.reports.waitToRetry(id, status.next, status.message)
    else this.reports.endRetry(id)
  }

  /** A conversation that is too long is an error too, from which compacting may recover. */
  hearError({ sessionID: id, error }) {
    if (!this.reports.has(id) || !error) return
    if (error.name === 'MessageAbortedError') return this.reports.recover(id)
    const { message, statusCode: status, isRetryable, responseHeaders } = error.data ?? {}
    const code = isRetryable && !status ? 'transport' : error.name
    this.reports.fail(id, { status, code, message, retryAt: retryTime(responseHeaders) })
  }

  async announce() {
    this.reports.reportAll()
    const id = await resumedSession()
    const session = isText(id) && !this.reports.has(id) && (await this.#read(id).catch(() => {}))
    if (session?.directory === this.place.cwd) this.reports.open(id)
  }

  /** A notice is offered again when its acknowledgement is lost. */
  async deliver({ id, sessionId, text }) {
    return (await this.holds(sessionId, text, id)) ? { ok: true } : this.wake(sessionId, text, id)
  }

  /** Puts the text in front of the session. The result is the body of an acknowledgement. */
  async wake(id, text, notice) {
    if (!this.reports.has(id)) return { ok: false, error: 'exited', elsewhere: true }
    try {
      const session = await this.#read(id)
      if (!session) return { ok: false, error: 'deleted' }
      // A new message would make the person's /undo final.
      if (session.revert) return { ok: false, error: 'undone', elsewhere: true }
      const { agent, model } = session
      // Without these, OpenCode would take the session out of plan mode.
      const manner = { agent, model: model && { providerID: model.providerID, modelID: model.id }, variant: model?.variant }
      const body = { ...manner, parts: [{ type: 'text', text, metadata: { notice } }] }
      this.#waking.add(text)
      await this.client.session.promptAsync({ path: { id }, body, throwOnError: true })
      // That call succeeds before the message is stored, and even if it never is.
      for (const givesUp = Date.now() + REPLY_MS; Date.now() < givesUp; await pause(100)) {
        if (await this.holds(id, text, notice)) return { ok: true }
      }
      return { ok: false, error: 'dropped' }
    } catch (error) {
      return { ok: false, error: String(error.message ?? error.name) }
    }
  }

  /** Two orders to go on have the same text, so the notice's id counts too. */
  async holds(id, text, notice) {
    const { data } = await this.client.session.messages({ path: { id }, query: { limit: 20 } }).catch(() => ({}))
    const isIt = part => part.text === text && part.metadata?.notice === notice
    return data?.some(({ info, parts }) => info.role === 'user' && parts.some(isIt))
  }
}
