// Inbox Tray's bridge for DeepSeek Harness. `inbox-tray connect dsh` installs it and overwrites any edit.
//
// It carries calls to the app and notices back, and decides only while the app is out of reach.
// A plugin outside a profile cannot import the harness's packages, so services come from `ctx.get`.
import { hash } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { App, asArguments, isText, Reports, textOf } from './client.mjs'

export const name = 'inbox-tray'

const HOST = 'dsh'
const UNCHECKED =
  'Another plugin got ahead of Inbox Tray, which checks tool calls, so this call did not run. Try it once more.'

export function apply(ctx, config) {
  const unloaded = new AbortController()
  ctx.effect(() => () => unloaded.abort())
  const app = new App(HOST, config?.endpoint)
  // Emits `heard` each time the app answers a poll, and `found` if it may have missed reports.
  const contact = new EventEmitter().setMaxListeners(0)
  const sessions = new Sessions(ctx, unloaded.signal)
  const reports = reportSessions(ctx, app, contact, sessions)
  guardCalls(ctx, app, contact, sessions, reports)
  // A cold session cannot be loaded until the harness has booted, and its notice may already be waiting.
  whenReady(ctx, () => void deliverNotices(app, contact, sessions, reports.process, unloaded.signal))
}

/** In a scope of its own: were `apply` to throw, the harness would drop the gate and go on without it. */
function whenReady(ctx, action) {
  ctx.inject(['appReady'], scope => void scope.effect(() => scope.appReady.onReady(action)))
}

// Calls

function guardCalls(ctx, app, contact, sessions, reports) {
  // The calls that are under way. The harness's own prompt names its call by id alone.
  const running = new Map()
  const keyOf = ({ agent, callId }) => `${agent?.id} ${callId}`
  // For each call that the bridge has seen, the reason that it must not run, if any.
  const refusals = new WeakMap()

  async function judge(exec, call) {
    await reports.promptSent()
    const verdict = await app.ask('/gate', call, exec.signal)
    reports.afterAsking(call.sessionId)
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

  /** Whether the app has answered a dialog of this call, before it shows. */
  async function isAnswered(state, signal) {
    if (state.granted && state.prompted) return true
    state.prompted = true
    // A granted call asks too, because that spends the receipt that the app keeps for it.
    const verdict = await app.ask('/prompt', state.call, signal)
    reports.afterAsking(state.call.sessionId)
    state.refusal = verdict?.refusal
    state.granted ||= verdict?.granted
    return Boolean(state.refusal || state.granted)
  }

  /** The first answer wins: the one in the harness, or the app's, which `answer` puts in the harness's terms. */
  async function holdDialog(request, show, { state, question, answer }) {
    const { agent, signal } = request
    if (state && (await isAnswered(state, signal))) return answer()
    const closed = new AbortController()
    const open = AbortSignal.any([signal, closed.signal].filter(Boolean))
    if (agent) reports.waitAtDialog(agent.id, closed, question)
    try {
      // The page withdraws a dialog whose signal is aborted, and `show` takes no other request than this one.
      if (!state || !Reflect.set(request, 'signal', open)) return await show()
      const shown = show()
      const offered = app.offer(state.call, open).then(({ granted, refusal }) => {
        if (open.aborted || !(granted || refusal)) return shown
        Object.assign(state, { granted, refusal })
        return answer()
      })
      return await Promise.race([shown, offered])
    } finally {
      Reflect.set(request, 'signal', signal)
      closed.abort()
      reports.endWait(closed)
    }
  }

  function beforePrompt(prompt, next) {
    const state = running.get(keyOf(prompt))
    const question = [prompt.toolName, prompt.reason].filter(isText).join(': ')
    return holdDialog(prompt, next, { state, question, answer: () => (state.refusal ? 'rejected' : 'allowed-once') })
  }

  function beforeQuestions(request, next) {
    const { agent, questions } = request
    const [{ id, intent }] = questions
    const isPlan = questions.length === 1 && intent?.kind === 'plan-review'
    const state = isPlan && running.get(keyOf({ agent, callId: intent.callId }))
    const answer = () => {
      if (state.refusal) throw new Error(state.refusal)
      return { answers: [{ id, selected: [intent.approve] }] }
    }
    return holdDialog(request, next, { state, question: questions.map(each => each.question).join('\n'), answer })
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
  ctx.on('user-questions/request', beforeQuestions, { prepend: true })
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

function reportSessions(ctx, app, contact, sessions) {
  const reports = new Reports(app, id => {
    const session = ctx.get('sessions').get(id)
    return session && { ...sessions.describe(session), cwd: sessions.cwdOf(session) }
  })
  const follow = agent => (agent.status === 'running' ? reports.beginTurn(agent.id) : reports.endTurn(agent.id))

  function endTurn(id, { kind, error, reason }) {
    if (kind === 'error') reports.fail(id, { ...error, retryAt: Date.now() + error.providerRetryAfterMs })
    else if (kind === 'max-tokens') reports.fail(id, { code: kind })
    else if (kind === 'aborted' && reason?.kind === 'disposed') reports.close(id)
    else reports.recover(id)
  }

  ctx.on('agent/status', ({ agent }) => follow(agent))
  ctx.on('agent/disposed', ({ agent }) => reports.close(agent.id))
  ctx.on('session/event', ({ id, header }, { type, data }) => {
    if (type === 'session/title') reports.report(id)
    // A subagent runs beside its root, which hears of its failure and goes on.
    if (header.origin === 'subagent') return
    // Notices, reminders and the harness's own context are user messages too, from other sources.
    if (type === 'user/message' && data.source?.kind === 'user') reports.hearPrompt(id, textOf(data.content))
    if (type === 'assistant/message') reports.hearMessage(id, textOf(data.message?.content))
    if (type === 'llm/retry') reports.waitToRetry(id, Date.now() + data.delayMs, data.failure?.message)
    if (type === 'llm/retry-started') reports.endRetry(id)
    if (type === 'turn/end') endTurn(id, data.reason)
  })
  contact.on('found', () => {
    ctx.get('agents').list().forEach(follow)
    reports.reportAll()
  })
  // When the harness exits, this plugin is unloaded before the sessions are.
  ctx.effect(() => () => reports.closeAll())
  return reports
}

// Notices

/** Another process of the harness may be able to reach the session, or this one once the session has closed. */
const ELSEWHERE = ['session/writer-held', 'session/not-loaded', 'AGENT_INPUT_CLOSED']

function deliverNotices(app, contact, sessions, process, unloaded) {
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

  function onNotices(deliveries) {
    contact.emit('heard')
    const notices = deliveries.map(delivery => ({ ...delivery, key: fingerprint(delivery) }))
    const fresh = notices.filter(notice => !outcomes.has(notice.key))
    Map.groupBy(fresh, notice => notice.sessionId).forEach(wake)
    for (const { id, key } of notices) {
      outcomes.get(key).then(outcome => app.send('/deliveries/ack', { id, process, ...outcome }))
    }
  }

  const onFound = () => contact.emit('found')
  return app.listen(process, { isWanted: () => !unloaded.aborted, signal: unloaded, onFound, onNotices })
}

/** Ids start again from 1 in a new inbox, so the text counts too. */
const fingerprint = ({ id, sessionId, text }) => hash('sha256', JSON.stringify([id, sessionId, text]), 'base64url')
