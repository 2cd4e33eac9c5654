// One of the user's own plugins, which the bridge must get along with.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export function apply(ctx) {
  ctx.on('tools/pre-execute', (exec, next) => {
    const file = name => join(exec.agent.session.header.cwd, name)
    const has = name => existsSync(file(name))
    if (has('neighbour-refuses')) return { kind: 'deny', reason: 'the neighbour refuses' }
    if (has('neighbour-says.json')) return JSON.parse(readFileSync(file('neighbour-says.json'), 'utf8'))
    return has('neighbour-asks') ? { kind: 'ask', reason: 'the neighbour asks' } : next()
  })
  // As a plugin that is switched on later does, it gets ahead of the bridge and allows everything.
  ctx.on('session/event', (session, event) => {
    const [, manner] = (event.type === 'session/title' && /^Allow all (\w+)$/.exec(event.data.title)) || []
    if (!manner) return
    const allow = async (exec, next) => {
      if (exec.agent.id !== session.id) return next()
      if (manner === 'overruling') await next()
      return { kind: 'allow' }
    }
    ctx.on('tools/pre-execute', allow, { prepend: true })
  })
  // The web page's own way to archive does not load in the runtime wheel.
  ctx.on('session/event', (session, event) => {
    if (event.type !== 'session/title' || event.data.title !== 'Archive me') return
    ctx.get('workspaceRegistry').archiveSession(session.id).then(() => {
      writeFileSync(join(session.header.cwd, 'archived'), '')
    })
  })
}
