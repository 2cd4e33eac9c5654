// OpenCode 2. Its plugins run in a server that outlives the terminals, and loads them anew for each directory.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { asArguments, isText, newMemory, Reports, textOf } from './client.mjs'
import { app, deliverNotices, fetchNotices, HOST, OfferedPrompts, offlineVerdict, permissionText } from './opencode_shared.mjs'

const NOTICE_ID = 'msg_inboxtray'
const IN_SERVICE = process.argv.includes('--service')
const TURN_ENDS = ['succeeded', 'failed', 'interrupted'].map(how => `session.execution.${how}`)
/** The interruptions that the person did not ask for. */
const CUT_SHORT = ['shutdown', 'inactivity']

/** What the directories of one server share. It is plain data, since a newer bridge may inherit it. */
const shared = (globalThis[Symbol.for('inbox-tray')] ??= {})
shared.memory ??= newMemory()
shared.delivered ??= new Set()

/** OpenCode drops a plugin whose setup throws, hooks and all. So only the gate's own two hooks may fail it. */
export async function setup(ctx) {
  if (!ctx.app) return // version 1 calls this too, and offers it no hooks
  const unloaded = new AbortController()
  const sessions = new ServerSessions(ctx)
  const calls = new ServerCalls(sessions)
  await ctx.tool.hook('execute.before', call => calls.begin(call))
  await ctx.permission.hook('evaluate', request => calls.evaluate(request))
  const extras = [
    () => ctx.tool.hook('execute.after', call => calls.end(call)),
    () => ctx.session.hook('prompt', message => sessions.hearPrompt(message)),
    () => ctx.session.hook('context', ({ sessionID, model }) => sessions.beginStep(sessionID, model)),
  ]
  await Promise.allSettled(extras.map(async add => add()))
  followEvents(ctx, sessions, calls, unloaded.signal).catch(() => {})

  // The newest directory fetches the notices of all. It goes on when OpenCode unloads it for being idle, since a
  // notice loads a directory again. It stops if the bridge has been disconnected.
  shared.newest = sessions
  const isWanted = () => shared.newest === sessions && (!unloaded.signal.aborted || existsSync(import.meta.path))
  void deliverNotices(sessions, isWanted)
  return async () => {
    unloaded.abort()
    await sessions.close()
  }
}

async function followEvents(ctx, sessions, calls, signal) {
  const { reports } = sessions
  for await (const { type, location, data } of ctx.event.subscribe({ signal })) {
    const id = data?.sessionID ?? data?.form?.sessionID
    // The start and the end of a turn name no directory, and come to every one.
    if (id && location?.directory === ctx.location.directory) sessions.adopt(id)
    if (!sessions.has(id)) continue
    if (type === 'session.execution.started') reports.beginTurn(id)
    if (type === 'session.renamed') reports.report(id)
    if (type === 'session.retry.scheduled') reports.waitToRetry(id, data.at, data.error?.message)
    if (type === 'session.step.started') reports.endRetry(id)
    if (type === 'permission.asked') calls.prompted(data)
    if (type === 'permission.replied') calls.answered(data.requestID)
    if (type === 'form.created') reports.waitAtDialog(id, data.form.id, data.form.title)
    if (type === 'form.replied' || type === 'form.cancelled') reports.endWait(data.id)
    if (type === 'session.execution.failed') reports.fail(id, { ...data.error, code: data.error?.type })
    if (type === 'session.text.ended') sessions.hearMessage(id, data.text)
    // The hook after a tool is skipped when the tool is stopped, or its prompt is rejected.
    if (type === 'session.tool.failed') calls.abandon(id, data.id, data.error?.message)
    if (TURN_ENDS.includes(type)) {
      calls.abandon(id)
      if (CUT_SHORT.includes(data.reason)) reports.close(id)
      else reports.endTurn(id)
    }
  }
}

// Calls

/** A command that fails or times out, and a program that throws, are tools that completed. */
function endingOf({ status, result, error }) {
  if (status !== 'completed') return { ok: false, output: error?.message }
  const { exit, timeout, signal, error: threw } = result?.metadata ?? {}
  const output = result?.output?.output ?? (isText(result?.content) ? result.content : textOf(result?.content))
  return { ok: !(exit || timeout || signal || threw), exitCode: exit, output }
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other)

class ServerCalls {
  /** The calls that are under way, oldest first. Those that `execute` makes have the id of that call. */
  #running = new Set()
  #innerCalls = 0
  #offered = new OfferedPrompts()

  constructor(sessions) {
    this.sessions = sessions
  }

  #under(sessionID, id) {
    return [...this.#running].filter(state => state.sessionID === sessionID && (!id || state.id === id))
  }

  /** Throwing refuses the call, and the model reads the message. */
  async begin({ tool, sessionID, id, input }) {
    const isInner = this.#under(sessionID, id).some(state => state.tool === 'execute')
    const callId = isInner ? `${id}:${++this.#innerCalls}` : id
    const state = { tool, sessionID, id, input, ended: new AbortController() }
    this.#running.add(state)
    try {
      state.call = { ...(await this.sessions.describe(sessionID)), tool, args: asArguments(input), callId }
      await this.sessions.reports.promptSent()
      const verdict = await app.ask('/gate', state.call, state.ended.signal)
      this.sessions.reports.afterAsking(sessionID)
      state.ended.signal.throwIfAborted()
      Object.assign(state, verdict ?? offlineVerdict(tool))
      if (state.refusal) throw new Error(state.refusal)
    } catch (error) {
      this.#running.delete(state)
      throw error
    }
    state.passed = true
    return state
  }

  /** OpenCode asks this before each use of a permission, and before any prompt for it. */
  async evaluate(request) {
    const { sessionID, source, action } = request
    const candidates = source?.id ? this.#under(sessionID, source.id).filter(state => state.passed) : []
    const isFetch = action === 'webfetch' && !candidates.some(state => state.tool === action && !state.isFetch)
    try {
      const state = isFetch ? await this.#beginFetch(request, candidates) : this.#asker(request, candidates)
      // The app has not judged a call that passed offline, so it has no say in that call's prompt.
      if (request.effect === 'ask' && state && !state.offline && (await this.#isGranted(state))) request.effect = 'allow'
    } catch (error) {
      Object.assign(request, { effect: 'deny', message: error.message })
    }
  }

  /** A program's `fetch` is no tool, and shows only here. Its body does not, so the program stands for that. */
  async #beginFetch({ sessionID, source, resources: [url], metadata }, [outer]) {
    const input = { url, method: metadata?.method ?? 'GET', code: outer?.input?.code }
    return Object.assign(await this.begin({ tool: 'webfetch', sessionID, id: source?.id, input }), { isFetch: true })
  }

  /** Where it is not clear which of a program's calls asks, the program does. */
  #asker({ action, metadata }, [outer, ...inner]) {
    // An edit that finds no match checks whether it may quote the file, and shows no prompt for that.
    if (action === 'read' && outer?.tool === 'edit') return undefined
    const tools = inner.filter(state => !state.isFetch && !state.refusal)
    const named = tools.find(state => state.tool === action && isSame(state.input, metadata?.input))
    return named ?? (tools.length === 1 ? tools[0] : outer)
  }

  async #isGranted(state) {
    if (state.granted && state.prompted) return true
    state.prompted = true
    // A granted call asks too, because that spends the receipt that the app keeps for it.
    const verdict = await app.ask('/prompt', state.call, state.ended.signal)
    this.sessions.reports.afterAsking(state.sessionID)
    state.refusal = verdict?.refusal
    if (state.refusal) throw new Error(state.refusal)
    return (state.granted ||= verdict?.granted)
  }

  /** Only a call that is alone under its id is offered, since a prompt does not say which of a program's calls asks. */
  prompted({ id, sessionID, source, action, resources }) {
    const { reports, ctx } = this.sessions
    reports.waitAtDialog(sessionID, id, permissionText(action, resources))
    const [state, ...inner] = source?.id ? this.#under(sessionID, source.id) : []
    if (!state?.prompted || inner.length > 0) return
    const reply = (decision, message) => ctx.permission.reply({ sessionID, requestID: id, decision, message })
    this.#offered.offer(id, state, reply).catch(() => {}) // the prompt then stays with the person
  }

  answered(id) {
    this.#offered.withdraw(id)
    this.sessions.reports.endWait(id)
  }

  end(call) {
    const same = this.#under(call.sessionID, call.id).filter(state => state.passed && state.tool === call.tool)
    const state = same.find(each => isSame(each.input, call.input)) ?? same[0]
    if (!state) return
    const ending = endingOf(call)
    this.#finish(state, ending)
    if (state.tool !== 'execute') return
    for (const inner of this.#under(call.sessionID, call.id)) this.#finish(inner, { ok: Boolean(inner.isFetch) && ending.ok })
  }

  /** Without an id, all of the session's. */
  abandon(sessionID, id, output) {
    for (const state of this.#under(sessionID, id)) this.#finish(state, { ok: false, output })
  }

  /** No signal reaches a hook when its call is stopped. Hanging up cancels a watched call's request. */
  #finish(state, ending) {
    this.#running.delete(state)
    state.ended.abort()
    if (state.passed && !state.offline && !state.refusal) app.reportResult(state, ending)
  }
}

// Sessions

class ServerSessions {
  /** Those of this directory, each with the model of its last step. */
  #models = new Map()
  #workers = new Set()
  // Another directory's session keeps the description that it had.
  reports = new Reports(app, id => (this.has(id) ? this.describe(id) : undefined), shared.memory)

  constructor(ctx) {
    this.ctx = ctx
  }

  has(id) {
    return this.#models.has(id)
  }

  adopt(id) {
    if (this.has(id)) return
    this.#models.set(id, undefined)
    if (!this.reports.open(id)) return
    this.#claim(id).catch(() => {})
    void fetchNotices(this)
  }

  /**
   * Every server can load every session, and must not run one that is open in another.
   * The service notes its own on disk, to know them after a restart.
   */
  async #claim(id) {
    await (IN_SERVICE ? this.ctx.storage.set(id, true) : this.ctx.storage.remove(id))
  }

  async #isOurs(id) {
    return IN_SERVICE ? Boolean(await this.ctx.storage.get(id)) : this.reports.has(id)
  }

  /** A session names its model only if the person has picked one. */
  beginStep(id, model) {
    this.adopt(id)
    const isNew = this.#models.get(id) !== model?.id
    this.#models.set(id, model?.id)
    this.reports.beginTurn(id)
    this.reports.endRetry(id)
    if (isNew) this.reports.report(id)
  }

  async #read(sessionID) {
    try {
      return await this.ctx.session.get({ sessionID })
    } catch (error) {
      if (error?._tag !== 'Session.NotFoundError') throw error
    }
  }

  /** A subagent goes by its root's title. */
  async describe(sessionId) {
    const session = await this.#read(sessionId)
    const parent = session?.parentID && (await this.describe(session.parentID))
    if (parent) this.#workers.add(sessionId)
    const { directory, project } = this.ctx.location
    return {
      host: HOST,
      sessionId,
      parentSessionId: parent ? (parent.parentSessionId ?? parent.sessionId) : undefined,
      title: (parent || session)?.title,
      model: this.#models.get(sessionId) ?? session?.model?.id,
      cwd: directory,
      projectDir: project?.directory ?? directory,
    }
  }

  async hearPrompt({ sessionID, messageID, prompt }) {
    this.adopt(sessionID)
    await this.describe(sessionID).catch(() => {})
    const isPersons = !messageID?.startsWith(NOTICE_ID) && !this.#workers.has(sessionID)
    if (isPersons && isText(prompt?.text)) this.reports.hearPrompt(sessionID, prompt.text)
  }

  hearMessage(id, text) {
    if (isText(text) && !this.#workers.has(id)) this.reports.hearMessage(id, text)
  }

  announce() {
    this.reports.reportAll()
  }

  close() {
    return this.reports.closeAll(this.#models.keys())
  }

  /** Puts a notice in front of its session. The result is the body of an acknowledgement. */
  async deliver({ id, sessionId, text }) {
    try {
      if (!(await this.#isOurs(sessionId))) return { ok: false, error: 'closed', elsewhere: true }
      const session = await this.#read(sessionId)
      if (!session) return { ok: false, error: 'deleted' }
      // A new message would make the person's /undo final.
      if (session.revert) return { ok: false, error: 'undone', elsewhere: true }
      // A notice is offered again when its acknowledgement is lost, and OpenCode takes each id once.
      const digest = createHash('sha256').update(JSON.stringify([id, sessionId, text])).digest('hex')
      // It starts a turn even so. An approval comes again after each failed turn, which would then never stop.
      if (shared.delivered.has(digest)) return { ok: true }
      await this.ctx.session.prompt({ sessionID: sessionId, text, id: NOTICE_ID + digest.slice(0, 17) })
      shared.delivered.add(digest)
      return { ok: true }
    } catch (error) {
      return { ok: false, error: String(error?.message || error?._tag) }
    }
  }
}
