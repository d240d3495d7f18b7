export const HAVOK_GAMES = ['skyrim-le', 'skyrim-se', 'fallout4'] as const;

export type HavokGame = (typeof HAVOK_GAMES)[number];

type ByGame = readonly [le: number, se: number, fallout4: number];

/** Where each member lies in its object. After the dot is its name in XML. */
export const OFFSETS = {
  'project.characterFilenames': [32, 48, 48],
  'character.behaviorFilename': [128, 184, 184],
  'node.name': [32, 56, 56],
  'graph.data': [80, 136, 200],
  'data.variableInfos': [20, 32, 32],
  'data.variableInitialValues': [80, 112, 96],
  'data.stringData': [84, 120, 104],
  'variable.type': [4, 4, 4],
  'strings.eventNames': [8, 16, 16],
  'strings.variableNames': [32, 48, 48],
  'values.wordVariableValues': [8, 16, 16],
  'word.value': [0, 0, 0],
  'reference.behaviorName': [40, 72, 136],
  'clip.variableBindingSet': [8, 16, 16],
  'clip.animationName': [40, 72, 144],
  'clip.cropStartAmountLocalTime': [48, 88, 164],
  'clip.cropEndAmountLocalTime': [52, 92, 168],
  'clip.playbackSpeed': [60, 100, 176],
  'clip.enforcedDuration': [64, 104, 180],
  'clip.mode': [74, 114, 190],
  'bindingSet.bindings': [8, 16, 16],
  'binding.memberPath': [0, 0, 0],
  'binding.variableIndex': [20, 28, 28],
  'binding.bindingType': [25, 33, 33],
  'machine.states': [92, 144, 208],
  'machine.wildcardTransitions': [104, 160, 224],
  'state.transitions': [48, 80, 80],
  'state.generator': [52, 88, 88],
  'state.stateId': [60, 104, 104],
  'transitionList.transitions': [8, 16, 16],
  'transition.eventId': [40, 48, 48],
  'transition.toStateId': [44, 52, 52],
  'modifier.generator': [44, 80, 144],
  'animation.duration': [12, 20, 20],
  'animation.annotationTracks': [28, 40, 40],
  'track.annotations': [4, 8, 8],
  'annotation.time': [0, 0, 0],
  'annotation.text': [4, 8, 8],
} as const satisfies Record<string, ByGame>;

export type Member = keyof typeof OFFSETS;

/** The size of one item, for the arrays that hold structs. */
export const ITEM_BYTES = {
  'data.variableInfos': [6, 6, 6],
  'values.wordVariableValues': [4, 4, 4],
  'bindingSet.bindings': [32, 40, 40],
  'transitionList.transitions': [60, 72, 72],
  'animation.annotationTracks': [16, 24, 24],
  'track.annotations': [8, 16, 16],
} as const satisfies Partial<Record<Member, ByGame>>;

/** XML's spelling of each value, in order. */
export const ENUMS = {
  'variable.type': 'BOOL INT8 INT16 INT32 REAL POINTER VECTOR3 VECTOR4 QUATERNION'
    .split(' ')
    .map((type) => `VARIABLE_TYPE_${type}`),
  'clip.mode': ['MODE_SINGLE_PLAY', 'MODE_LOOPING', 'MODE_USER_CONTROLLED', 'MODE_PING_PONG'],
  'binding.bindingType': ['BINDING_TYPE_VARIABLE', 'BINDING_TYPE_CHARACTER_PROPERTY'],
} satisfies Partial<Record<Member, string[]>>;
