// The page's highlighter reads these lists too.

export const TYPE_WORDS: readonly string[] = ['int', 'float', 'bool', 'string'];
export const LITERAL_WORDS: readonly string[] = ['true', 'false', 'none'];

/** Reserved in both games. */
export const KEYWORDS: readonly string[] = (
  'scriptname extends import property endproperty function endfunction event endevent state endstate ' +
  'auto autoreadonly global native return if elseif else endif while endwhile new as'
).split(' ');

/** Reserved in Fallout 4, and plain names in Skyrim. */
export const FALLOUT_KEYWORDS: readonly string[] = 'var is customevent struct endstruct group endgroup'.split(' ');

/** Of these, only the keywords are reserved. */
export const FLAGS: readonly string[] = 'auto autoreadonly global native hidden conditional'.split(' ');
export const FALLOUT_FLAGS: readonly string[] =
  'const mandatory default debugonly betaonly collapsed collapsedonref collapsedonbase'.split(' ');
