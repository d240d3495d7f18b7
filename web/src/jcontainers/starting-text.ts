export const STARTING_LUA =
  '-- jobject is the chosen document.\nlocal count = 0\nfor key, value in pairs(jobject) do\n  count = count + 1\nend\nreturn count\n';

export function startingPapyrus(document: string | undefined): string {
  const reading = document && [
    `Int config = JValue.readFromFile(${JSON.stringify(`Data/${document}`)})`,
    'JDB.setObj("config", config)',
    '',
  ];
  const lines = [
    '; Write statements, or paste a whole script. Type J to see the functions.',
    ...(reading || []),
    'Int stats = JMap.object()',
    'While JMap.insertInt(stats, "level", 1) < 3',
    '    JAtomic.fetchAddInt(stats, ".level", 1)',
    'EndWhile',
    '',
    '; Nothing owns it, so it is gone after ten seconds.',
    'Utility.Wait(15)',
    'Return JMap.getInt(stats, "level")',
  ];
  return `${lines.join('\n')}\n`;
}
