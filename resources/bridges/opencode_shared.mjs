// What is the same in OpenCode 1 and 2: the app, the offline policy, and fetching notices.
import { App } from './client.mjs'

const ENDPOINT_FILE = 'set by connect'

export const HOST = 'opencode'
export const app = new App(HOST, ENDPOINT_FILE)

/** An MCP tool is `SERVER_TOOL` here and `mcp__SERVER__TOOL` in the settings. On Windows, the shell is PowerShell. */
function namesOf(tool) {
  const asMcp = [...tool.matchAll(/_/g)].map(({ index }) => `mcp__${tool.slice(0, index)}__${tool.slice(index + 1)}`)
  return [tool, ...asMcp, ...(['bash', 'shell'].includes(tool) && process.platform === 'win32' ? ['pwsh'] : [])]
}

/** A call that would go to the agent's own prompt is refused. Version 1 cannot open it, and `--auto` approves it. */
export function offlineVerdict(tool) {
  const { action, reason } = app.offline(namesOf(tool))
  return action === 'pass' ? { offline: true } : { refusal: reason }
}

export function deliverNotices(sessions, isWanted, signal) {
  const { process } = sessions.reports
  let work = Promise.resolve()
  const inTurn = job => (work = work.then(job).catch(() => {}))
  const onFound = () => inTurn(() => sessions.announce())
  const onNotices = notices => inTurn(() => deliverEach(sessions, process, notices))
  return app.listen(process, { isWanted, signal, onFound, onNotices })
}

/** The app rests a process that has declined a notice, so a session that has just opened asks under a new name. */
export async function fetchNotices(sessions) {
  const process = crypto.randomUUID()
  await deliverEach(sessions, process, (await app.poll(process, 0))?.deliveries ?? [])
}

async function deliverEach(sessions, process, notices) {
  for (const notice of notices) {
    await app.send('/deliveries/ack', { id: notice.id, process, ...(await sessions.deliver(notice)) })
  }
}

/** What a permission prompt asks. */
export const permissionText = (action, targets) => [action, targets?.join(', ')].filter(Boolean).join(': ')

/** The permission prompts that are open both in OpenCode and in the inbox. The first answer wins. */
export class OfferedPrompts {
  #open = new Map()

  /** `reply` takes OpenCode's word for the answer, and a message for the model. */
  async offer(id, state, reply) {
    const closed = new AbortController()
    this.#open.set(id, closed)
    const { granted, refusal } = await app.offer(state.call, AbortSignal.any([closed.signal, state.ended.signal]))
    if (!this.#open.delete(id) || !(granted || refusal)) return
    Object.assign(state, { granted, refusal })
    await reply(granted ? 'once' : 'reject', refusal)
  }

  withdraw(id) {
    this.#open.get(id)?.abort()
    this.#open.delete(id)
  }
}
