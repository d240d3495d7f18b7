import { KeyedMap, type Container, type Value } from '../../model/containers.ts';
import { setValue } from '../map-calls.ts';
import { define, flag, forEachType, maybe, text, type JcFunction, type Parameter, type Typed } from './signature.ts';

const TRANSPORT: Parameter<Container | null> = { ...maybe('transport'), default: 0 };

function evalLua({ type, suffix, fallback }: Typed): JcFunction {
  return {
    name: `JLua.evalLua${suffix}`,
    parameters: [text('luaCode'), maybe('transport'), fallback, flag('minimizeLifetime', true)],
    returns: type,
    summary:
      'Runs Lua with the transport as `args`, and gives its first result. The flag then applies zeroLifetime to it.',
    needsLua: true,
    run({ game, evaluate }, args) {
      const [code, transport, otherwise, minimize] = args as [string, Container | null, Value, boolean];
      const result = evaluate(transport, code);
      if (transport && minimize) game.heap.shortenGrace(game.heap.lifeOf(transport));
      return result === undefined ? otherwise : game.readAs(result, type);
    },
  };
}

export const LUA_FUNCTIONS: readonly JcFunction[] = forEachType((typed) => [
  evalLua(typed),
  define(
    `JLua.set${typed.suffix}`,
    [text('key'), typed.value, TRANSPORT],
    'object',
    'Sets a key of that JMap, or of a new one for 0, and gives the map.',
    (game, key, value, given) => {
      if (given && given.kind !== 'JMap') {
        game.notes.add('jc-wrong-container', `The transport is a ${given.kind}, not a JMap, so it acts as 0.`);
      }
      const transport = given?.kind === 'JMap' ? given : game.heap.adopt(new KeyedMap('JMap'));
      setValue(game, transport, key, value);
      return transport;
    },
  ),
]);
