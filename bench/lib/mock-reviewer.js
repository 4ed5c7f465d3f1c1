/** Takes every sentence for a claim about behaviour, which costs the most, and finds no flaw. */
export function idleAnswer({ messages: [system, user] }) {
  const tasks = user.content.slice(user.content.lastIndexOf('# Tasks, by id')).match(/^\d+(?=\. )/gm) ?? [];
  const each = system.content.includes('"verdict"') ? { verdict: 'unclear' } : { type: 'behaviour', names: [] };
  return { answers: tasks.map((id) => ({ id, ...each })), unmet: [] };
}
