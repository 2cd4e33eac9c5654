// One of the user's own plugins, which the bridge must get along with.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export function apply(ctx) {
  ctx.on('tools/pre-execute', (exec, next) => {
    const has = name => existsSync(join(exec.agent.session.header.cwd, name))
    if (has('neighbour-refuses')) return { kind: 'deny', reason: 'the neighbour refuses' }
    return has('neighbour-asks') ? { kind: 'ask', reason: 'the neighbour asks' } : next()
  })
  // The web page's own way to archive does not load in the runtime wheel.
  ctx.on('session/event', (session, event) => {
    if (event.type !== 'session/title' || event.data.title !== 'Archive me') return
    ctx.get('workspaceRegistry').archiveSession(session.id).then(() => {
      writeFileSync(join(session.header.cwd, 'archived'), '')
    })
  })
}
