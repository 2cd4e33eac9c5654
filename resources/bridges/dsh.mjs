// Inbox Tray's bridge for DeepSeek Harness. `inbox-tray connect dsh` installs it and overwrites any edit.
//
// It carries calls to the app and notices back, and decides only while the app is out of reach.
// A plugin outside a profile cannot import the harness's packages, so services come from `ctx.get`.
import { hash } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { json as readJson } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

export const name = 'inbox-tray'

const HOST = 'dsh'
const ROUTES = '/api/dsh-approval-inbox'
const REPLY_MS = 10_000
const POLL_SECONDS = 60
const RETRY_MS = 1_000
const FAREWELL_MS = 1_000

/** For an app that has never run, and so has left no policy. */
const FIRST_POLICY = {
  readOnly: ['read', 'read_image', 'glob', 'grep', 'todo_write', 'ask_user_question'],
  watched: [],
  others: 'ask',
  reason:
    'Inbox Tray, which checks tool calls on this machine, cannot be reached, so this call did not run. ' +
    'Ask the user to start Inbox Tray. Do not reach the same end another way.',
}

export function apply(ctx, config) {
  const unloaded = new AbortController()
  ctx.effect(() => () => unloaded.abort())
  const app = new App(config.endpoint)
  const sessions = new Sessions(ctx, unloaded.signal)
  guardCalls(ctx, app, sessions)
  reportSessions(ctx, app, sessions)
  // A cold session cannot be loaded until the harness has booted, and its notice may already be waiting.
  ctx.effect(() => ctx.get('appReady').onReady(() => void deliverNotices(app, sessions, unloaded.signal)))
}

// The app

const isText = value => typeof value === 'string' && value !== ''
const isTextList = value => Array.isArray(value) && value.every(isText)

/** Emits `heard` each time the app answers a poll, and `found` if it did not answer the one before. */
class App extends EventEmitter {
  constructor(endpointFile) {
    super().setMaxListeners(0)
    this.endpointFile = endpointFile
  }

  /** Read for every request: the port, the token and the policy all change while the harness runs. */
  endpoint() {
    try {
      return JSON.parse(readFileSync(this.endpointFile, 'utf8')) ?? {}
    } catch {
      return {}
    }
  }

  policy() {
    const { offline } = this.endpoint()
    const sound = isTextList(offline?.readOnly) && isTextList(offline.watched) && isText(offline.reason)
    return sound ? offline : FIRST_POLICY
  }

  /** `{status, reply}`, or null when no JSON comes back. A `background` request lets the process exit. */
  async send(route, body, { signal, timeout = REPLY_MS, background = false } = {}) {
    const { url, token } = this.endpoint()
    try {
      // Not fetch: it follows the proxy variables, and gives up on a reply after five minutes.
      const outgoing = request(url + ROUTES + route, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        agent: false,
        signal,
        timeout,
      })
      outgoing.on('timeout', () => outgoing.destroy())
      if (background) outgoing.on('socket', socket => socket.unref())
      const response = await new Promise((resolve, reject) => {
        outgoing.on('response', resolve).on('error', reject).end(JSON.stringify(body))
      })
      return { status: response.statusCode, reply: await readJson(response) }
    } catch {
      return null
    }
  }

  /** `{granted}` or `{refusal}`, or null when the app is out of reach or is not understood. */
  async judge(route, call, options) {
    const { status, reply } = (await this.send(route, call, options)) ?? {}
    // With 401 and 404, whatever has the port now is not the app that wrote the endpoint file.
    if (status >= 400 && status !== 401 && status !== 404 && isText(reply?.error)) return { refusal: reply.error }
    if (status !== 200) return null
    if (['pass', 'allow'].includes(reply?.decision)) return { granted: reply.decision === 'allow' }
    // The harness runs a call whose denial has no reason.
    if (['defer', 'deny'].includes(reply?.decision) && isText(reply.reason)) return { refusal: reply.reason }
    return null
  }
}

function names(patterns, tool) {
  const source = glob => glob.replace(/[.+^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*').replaceAll('?', '.')
  return patterns.some(glob => new RegExp(`^${source(glob)}$`, 'is').test(tool))
}

// Calls

function guardCalls(ctx, app, sessions) {
  // The calls that are under way. The harness's own prompt names its call by id alone.
  const running = new Map()
  const keyOf = ({ agent, callId }) => `${agent?.id} ${callId}`

  async function judge(exec, call) {
    // The reply for a watched tool comes when the person decides, which may take hours.
    const timeout = names(app.policy().watched, exec.name) ? 0 : REPLY_MS
    const verdict = await app.judge('/gate', call, { signal: exec.signal, timeout })
    if (verdict || exec.signal.aborted) return verdict
    const { watched, readOnly, others, reason } = app.policy()
    if (names(watched, exec.name)) return { refusal: reason }
    if (names(readOnly, exec.name) || others === 'pass') return { offline: true }
    const outcome = await promptUntilBack(exec)
    if (outcome === 'back') return judge(exec, call)
    if (outcome === 'allowed-once') return { offline: true }
    return { refusal: outcome === 'rejected' ? `the user rejected tool "${exec.name}"` : reason }
  }

  // Not `{kind: 'ask'}`: where there is no prompt, that tells the model that the user said no.
  async function promptUntilBack({ agent, name: toolName, callId, signal }) {
    const approval = ctx.get('approval')
    if (!agent || !approval || approval.effectivePolicy(agent.session) === 'never') return 'unavailable'
    const back = new AbortController()
    const withdraw = () => back.abort()
    app.once('heard', withdraw)
    try {
      const outcome = await approval.request({
        agent,
        toolName,
        callId,
        reason: 'Inbox Tray cannot be reached, so this call is unchecked',
        displayReason: {
          en: 'Inbox Tray cannot be reached, so this call is unchecked. Allow it?',
          zh: '无法连接 Inbox Tray，此调用未经检查。是否允许？',
        },
        signal: AbortSignal.any([signal, back.signal]),
      })
      return outcome === 'cancelled' && back.signal.aborted ? 'back' : outcome
    } finally {
      app.off('heard', withdraw)
    }
  }

  async function beforeCall(exec, next) {
    const others = await next() // first, so that no grant is spent on a call that another plugin refuses
    if (others.kind !== 'allow' && others.kind !== 'ask') return others
    const call = sessions.describeCall(exec)
    const verdict = await judge(exec, call)
    if (exec.signal.aborted) return { kind: 'cancel' }
    if (verdict.refusal) return { kind: 'deny', reason: verdict.refusal }
    // The app has not judged a call that passed offline, so it has no say in that call's prompt.
    if (!verdict.offline) running.set(keyOf(exec), { call, granted: verdict.granted })
    return others
  }

  async function beforePrompt(prompt, next) {
    const state = running.get(keyOf(prompt))
    if (!state) return next()
    if (state.granted && state.prompted) return 'allowed-once'
    state.prompted = true
    // A granted call asks too, because that spends the receipt that the app keeps for it.
    const verdict = await app.judge('/prompt', state.call, { signal: prompt.signal })
    if (verdict?.refusal) {
      state.refusal = verdict.refusal
      return 'rejected'
    }
    return state.granted || verdict?.granted ? 'allowed-once' : next()
  }

  // The harness's fixed text for a rejected prompt tells the model to stop. A queued call needs its own.
  async function afterCall(exec, result, next) {
    const others = await next()
    const refusal = running.get(keyOf(exec))?.refusal
    if (!refusal || !result.isError) return others
    return { ...others, kind: 'block', feedback: [{ type: 'text', text: `Error: ${refusal}` }] }
  }

  ctx.on('tools/pre-execute', beforeCall, { prepend: true })
  ctx.on('approval/request', beforePrompt, { prepend: true })
  ctx.on('tools/post-execute', afterCall, { prepend: true })
  ctx.on('tools/result', exec => void running.delete(keyOf(exec)))
}

// Sessions

const failure = code => Object.assign(new Error(code), { code })

class Sessions {
  #roots = new WeakMap()

  constructor(ctx, unloaded) {
    this.ctx = ctx
    this.unloaded = unloaded
  }

  /** Remembered, since a subagent can outlive the one that started it. */
  #rootOf(session) {
    const { origin, parentSession, cwd } = session.header
    if (origin !== 'subagent') return { id: session.id, cwd }
    if (!this.#roots.has(session)) {
      const parent = this.ctx.get('sessions').get(parentSession)
      this.#roots.set(session, parent ? this.#rootOf(parent) : { id: parentSession, cwd })
    }
    return this.#roots.get(session)
  }

  /** A subagent goes by its root's title and project. */
  describe(session) {
    const root = this.#rootOf(session)
    const titled = this.ctx.get('sessions').get(root.id)
    return {
      host: HOST,
      sessionId: session.id,
      parentSessionId: root.id === session.id ? undefined : root.id,
      title: (titled && this.ctx.get('sessionTitle')?.get(titled)?.title) ?? undefined,
      projectDir: root.cwd,
      model: session.requestHeader()?.config.model,
    }
  }

  describeCall({ agent, name: tool, arguments: given }) {
    // The hook runs before validation, so the arguments may be any JSON.
    const args = typeof given === 'object' && given && !Array.isArray(given) ? given : { arguments: given }
    if (!agent) return { host: HOST, sessionId: 'no-session', tool, args, cwd: process.cwd() }
    const cwd = this.ctx.get('workingDirectory')?.get(agent.session) ?? agent.session.header.cwd
    return { ...this.describe(agent.session), tool, args, cwd }
  }

  /** Puts notices for one session in front of it, as one message. */
  async wake(notices) {
    const [{ sessionId, parentSessionId }] = notices
    const rootId = parentSessionId ?? sessionId
    // An archived session accepts a message and drops it.
    if (this.ctx.get('workspaceRegistry')?.archivedSessionIds.includes(rootId)) throw failure('session/archived')
    const root = await this.#load(rootId)
    if (parentSessionId && (await this.#wakeWorker(sessionId, rootId, notices))) return
    const logged = loggedNotices(root.session)
    const unseen = notices.filter(notice => !logged.has(notice.key))
    if (unseen.length === 0) return
    const source = { kind: name, notices: unseen.map(notice => notice.key) }
    root.steer({ id: crypto.randomUUID(), role: 'user', source, content: contentOf(unseen) })
    await this.ctx.get('sessions').flush(root.session)
  }

  async #load(sessionId) {
    const loaded = this.ctx.get('agents').get(sessionId)
    if (loaded) return loaded
    // Only web and desktop have a controller. An SDK client could not resume a session that was loaded here.
    const controller = this.ctx.get('sessionController')
    if (!controller) throw failure('session/not-loaded')
    const { agent, error } = await controller.resolveAgent(sessionId)
    if (error) throw error
    return agent
  }

  /** False when the harness cannot resume that subagent. Its root, which shares its grants, is told instead. */
  async #wakeWorker(workerId, rootId, notices) {
    const prompt = {
      requestId: crypto.randomUUID(),
      parentSessionId: this.ctx.get('sessions').get(workerId)?.header.parentSession ?? rootId,
      childSessionId: workerId,
      mode: 'continuable',
      delivery: 'steer',
      content: contentOf(notices),
    }
    try {
      await this.ctx.get('subagents').prompt(prompt, this.unloaded)
      return true
    } catch (error) {
      if (error.code?.startsWith('subagent/')) return false
      throw error
    }
  }
}

const contentOf = notices => [{ type: 'text', text: notices.map(notice => notice.text).join('\n\n') }]

/** The log outlasts this process, which may have ended before it could acknowledge a notice. */
function loggedNotices(session) {
  const splices = session.snapshotEvents().filter(event => event.type === 'agent/inbox/spliced')
  return new Set(splices.flatMap(event => event.data.inserted).flatMap(message => message?.source.notices ?? []))
}

function reportSessions(ctx, app, sessions) {
  const open = new Set()
  // One at a time, so that "idle" never overtakes "busy", and only the latest for each session.
  const unsent = new Map()
  let sending = Promise.resolve()

  function report(news) {
    const { sessionId } = news
    unsent.set(sessionId, { ...unsent.get(sessionId), ...news })
    sending = sending.then(() => {
      const latest = unsent.get(sessionId)
      return unsent.delete(sessionId) && app.send('/session', latest, { background: true })
    })
  }

  function reportStatus(agent) {
    open.add(agent.id)
    report({ ...sessions.describe(agent.session), state: agent.status === 'running' ? 'busy' : 'idle' })
  }

  function reportEnd(sessionId) {
    if (open.delete(sessionId)) report({ host: HOST, sessionId, state: 'ended' })
  }

  ctx.on('agent/status', ({ agent }) => reportStatus(agent))
  ctx.on('agent/disposed', ({ agent }) => reportEnd(agent.id))
  ctx.on('session/event', (session, event) => {
    if (event.type === 'session/title') report(sessions.describe(session))
  })
  app.on('found', () => ctx.get('agents').list().forEach(reportStatus))
  // When the harness exits, this plugin is unloaded before the sessions are.
  ctx.effect(() => async () => {
    open.forEach(reportEnd)
    const timer = new AbortController()
    await Promise.race([sending, sleep(FAREWELL_MS, null, { signal: timer.signal })])
    timer.abort()
  })
}

// Notices

/** Another process of the harness may be able to reach the session. */
const ELSEWHERE = ['session/writer-held', 'session/not-loaded']

async function deliverNotices(app, sessions, unloaded) {
  const process = crypto.randomUUID()
  // A notice is offered again when waking is slow or its acknowledgement is lost.
  const outcomes = new Map()

  function wake(notices) {
    const outcome = sessions.wake(notices).then(
      () => ({ ok: true }),
      error => {
        for (const { key } of notices) outcomes.delete(key)
        const elsewhere = unloaded.aborted || ELSEWHERE.includes(error.code)
        return { ok: false, error: String(error.code ?? error.message), elsewhere }
      },
    )
    for (const { key } of notices) outcomes.set(key, outcome)
  }

  function accept(deliveries) {
    const notices = deliveries.map(delivery => ({ ...delivery, key: fingerprint(delivery) }))
    const fresh = notices.filter(notice => !outcomes.has(notice.key))
    Map.groupBy(fresh, notice => notice.sessionId).forEach(wake)
    for (const { id, key } of notices) {
      outcomes.get(key).then(outcome => app.send('/deliveries/ack', { id, process, ...outcome }))
    }
  }

  let reached = false
  while (!unloaded.aborted) {
    const wait = reached ? POLL_SECONDS : 0
    const options = { signal: unloaded, timeout: wait * 1000 + REPLY_MS, background: true }
    const answer = await app.send(`/deliveries?host=${HOST}&wait=${wait}&process=${process}`, undefined, options)
    const deliveries = answer?.reply?.deliveries
    const understood = Array.isArray(deliveries) && deliveries.every(isNotice)
    if (understood) {
      if (!reached) app.emit('found')
      app.emit('heard')
      accept(deliveries)
    } else {
      await sleep(RETRY_MS, null, { ref: false })
    }
    reached = understood
  }
}

const isNotice = delivery => isText(delivery?.sessionId) && isText(delivery.text)

/** Ids start again from 1 in a new inbox, so the text counts too. */
const fingerprint = ({ id, sessionId, text }) => hash('sha256', JSON.stringify([id, sessionId, text]), 'base64url')
