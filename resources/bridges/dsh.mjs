// Inbox Tray's bridge for DeepSeek Harness. `inbox-tray connect dsh` installs it and overwrites any edit.
//
// It carries calls to the app and notices back, and decides only while the app is out of reach.
// A plugin outside a profile cannot import the harness's packages, so services come from `ctx.get`.
import { hash } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { App, asArguments, briefly, isText, pause, POLL_SECONDS, RETRY_MS, textOf, Words } from './client.mjs'

export const name = 'inbox-tray'

const HOST = 'dsh'
const UNCHECKED =
  'Another plugin got ahead of Inbox Tray, which checks tool calls, so this call did not run. Try it once more.'

export function apply(ctx, config) {
  const unloaded = new AbortController()
  ctx.effect(() => () => unloaded.abort())
  const app = new App(HOST, config?.endpoint)
  // Emits `heard` each time the app answers a poll, and `found` if it did not answer the one before.
  const contact = new EventEmitter().setMaxListeners(0)
  const sessions = new Sessions(ctx, unloaded.signal)
  const words = new Words(sessionId => reportWords(sessionId))
  guardCalls(ctx, app, contact, sessions, words)
  const reportWords = reportSessions(ctx, app, contact, sessions, words)
  // A cold session cannot be loaded until the harness has booted, and its notice may already be waiting.
  whenReady(ctx, () => void deliverNotices(app, contact, sessions, unloaded.signal))
}

/** In a scope of its own: were `apply` to throw, the harness would drop the gate and go on without it. */
function whenReady(ctx, action) {
  ctx.inject(['appReady'], scope => void scope.effect(() => scope.appReady.onReady(action)))
}

// Calls

function guardCalls(ctx, app, contact, sessions, words) {
  // The calls that are under way. The harness's own prompt names its call by id alone.
  const running = new Map()
  const keyOf = ({ agent, callId }) => `${agent?.id} ${callId}`
  // For each call that the bridge has seen, the reason that it must not run, if any.
  const refusals = new WeakMap()

  async function judge(exec, call) {
    await words.promptSent()
    const verdict = await app.ask('/gate', call, exec.signal)
    if (verdict || exec.signal.aborted) return verdict
    const { action, reason } = app.offline([exec.name])
    if (action === 'refuse') return { refusal: reason }
    if (action === 'pass') return { offline: true }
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
    contact.once('heard', withdraw)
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
      contact.off('heard', withdraw)
    }
  }

  async function beforeCall(exec, next) {
    const others = await next() // first, so that no grant is spent on a call that another plugin refuses
    // The harness runs a call whose decision is of an unknown kind, or is a denial with no reason.
    const stopped = others.kind === 'cancel' || (others.kind === 'deny' && isText(others.reason))
    if (stopped) return others
    const call = sessions.describeCall(exec)
    const verdict = await judge(exec, call)
    if (exec.signal.aborted) return { kind: 'cancel' }
    refusals.set(exec, verdict.refusal)
    if (verdict.refusal) return { kind: 'deny', reason: verdict.refusal }
    // The app has not judged a call that passed offline, so it has no say in that call's prompt.
    if (!verdict.offline) running.set(keyOf(exec), { call, granted: verdict.granted })
    return others
  }

  // A listener ahead of the bridge can hide a call from it, or overrule it. Nothing overrules a guard.
  function veto(exec) {
    if (refusals.has(exec)) return refusals.get(exec)
    goFirst()
    return UNCHECKED
  }

  let stepBack
  function goFirst() {
    stepBack?.()
    stepBack = ctx.on('tools/pre-execute', beforeCall, { prepend: true })
  }

  async function beforePrompt(prompt, next) {
    const state = running.get(keyOf(prompt))
    if (!state) return next()
    if (state.granted && state.prompted) return 'allowed-once'
    state.prompted = true
    // A granted call asks too, because that spends the receipt that the app keeps for it.
    const verdict = await app.ask('/prompt', state.call, prompt.signal)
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

  function onResult(exec, result) {
    const state = running.get(keyOf(exec))
    if (running.delete(keyOf(exec)) && !state.refusal) app.reportResult(state, outcomeOf(result))
  }

  goFirst()
  whenReady(ctx, goFirst)
  ctx.inject(['tools'], scope => void scope.tools.guard(veto))
  ctx.on('approval/request', beforePrompt, { prepend: true })
  ctx.on('tools/post-execute', afterCall, { prepend: true })
  ctx.on('tools/result', onResult)
}

/** To the harness, a command that fails is a tool that worked. */
function outcomeOf({ isError, content, value }) {
  const { exitCode, signal, timedOut, aborted } = value ?? {}
  const output = textOf(content).replace(/\n?\[exit code: -?\d+\]$/, '')
  return { ok: !(isError || exitCode || signal || timedOut || aborted), exitCode, output }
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
      projectDir: (titled && this.#movedProject(titled)) ?? root.cwd,
      model: session.requestHeader()?.config.model,
    }
  }

  /** From 0.3 the sandbox follows the session's directory, which the model can no longer choose. */
  #movedProject(session) {
    try {
      const directory = this.ctx.get('workingDirectory').get(session)
      if (directory === this.ctx.get('sandboxPolicy').resolve({ session }).workspaceRoot) return directory
    } catch {} // a profile may have neither service
  }

  describeCall({ agent, name: tool, arguments: given, callId }) {
    const args = asArguments(given)
    if (!agent) return { host: HOST, sessionId: 'no-session', tool, args, callId, cwd: process.cwd() }
    return { ...this.describe(agent.session), tool, args, callId, cwd: this.cwdOf(agent.session) }
  }

  cwdOf(session) {
    return this.ctx.get('workingDirectory')?.get(session) ?? session.header.cwd
  }

  /** Puts notices for one session in front of it, as one message. */
  async wake(notices) {
    const [{ sessionId, parentSessionId }] = notices
    const rootId = parentSessionId ?? sessionId
    // An archived session accepts a message and drops it.
    if (this.ctx.get('workspaceRegistry')?.archivedSessionIds.includes(rootId)) throw failure('session/archived')
    const root = await this.#load(rootId)
    if (parentSessionId && (await this.#wakeWorker(sessionId, rootId, notices))) return
    const logged = await loggedNotices(this.ctx, root.session)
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

/** `snapshotEvents` is deprecated, and serves only in a profile that has no `sessionQuery`. */
async function eventsOf(ctx, session) {
  const query = ctx.get('sessionQuery')
  return query ? (await query.readSession(session.id)).events : session.snapshotEvents()
}

/**
 * The log outlasts this process, which may have ended before it could acknowledge a notice.
 * Where it cannot be read, a notice had better come twice than not at all.
 */
async function loggedNotices(ctx, session) {
  const events = await eventsOf(ctx, session).catch(() => [])
  const splices = events.filter(event => event.type === 'agent/inbox/spliced')
  return new Set(splices.flatMap(event => event.data.inserted).flatMap(message => message?.source.notices ?? []))
}

/** Returns a function that reports a session's words. */
function reportSessions(ctx, app, contact, sessions, words) {
  const open = new Set()
  // One at a time, so that "idle" never overtakes "busy", and only the latest for each session.
  const unsent = new Map()
  let sending = Promise.resolve()

  function report(news) {
    const { sessionId } = news
    unsent.set(sessionId, { ...unsent.get(sessionId), ...news })
    sending = sending.then(() => {
      const latest = unsent.get(sessionId)
      return unsent.delete(sessionId) && app.reportSession(latest, { background: true })
    })
    return sending
  }

  function reportStatus(agent) {
    open.add(agent.id)
    const state = agent.status === 'running' ? 'busy' : 'idle'
    report({ ...sessions.describe(agent.session), ...words.of(agent.id), state, cwd: sessions.cwdOf(agent.session) })
  }

  function reportEnd(sessionId) {
    if (open.delete(sessionId)) report({ host: HOST, sessionId, state: 'ended' })
    words.forget(sessionId)
  }

  ctx.on('agent/status', ({ agent }) => reportStatus(agent))
  ctx.on('agent/disposed', ({ agent }) => reportEnd(agent.id))
  ctx.on('session/event', (session, { type, data }) => {
    if (type === 'session/title') report(sessions.describe(session))
    if (session.header.origin === 'subagent') return
    // Notices, reminders and the harness's own context are user messages too, from other sources.
    if (type === 'user/message' && data.source?.kind === 'user') words.hearPrompt(session.id, textOf(data.content))
    if (type === 'assistant/message') words.hearMessage(session.id, textOf(data.message?.content))
  })
  contact.on('found', () => ctx.get('agents').list().forEach(reportStatus))
  // When the harness exits, this plugin is unloaded before the sessions are.
  ctx.effect(() => () => {
    open.forEach(reportEnd)
    return briefly(Promise.all([sending, app.resultsSent()]))
  })
  return sessionId => report({ host: HOST, sessionId, ...words.of(sessionId) })
}

// Notices

/** Another process of the harness may be able to reach the session, or this one once the session has closed. */
const ELSEWHERE = ['session/writer-held', 'session/not-loaded', 'AGENT_INPUT_CLOSED']

async function deliverNotices(app, contact, sessions, unloaded) {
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
    const deliveries = await app.notices(process, reached ? POLL_SECONDS : 0, unloaded)
    if (deliveries) {
      if (!reached) contact.emit('found')
      contact.emit('heard')
      accept(deliveries)
    } else {
      await pause(RETRY_MS)
    }
    reached = deliveries !== null
  }
}

/** Ids start again from 1 in a new inbox, so the text counts too. */
const fingerprint = ({ id, sessionId, text }) => hash('sha256', JSON.stringify([id, sessionId, text]), 'base64url')
