/** Builds what scripts can see. Nothing that reaches files, the process or the engine's insides is handed on. */
export const PRELUDE = String.raw`
local host = ...
local type, select, unpack, error, pcall, rawpairs, rawipairs = type, select, unpack, error, pcall, pairs, ipairs
local setmetatable, setfenv, tostring, concat = setmetatable, setfenv, tostring, table.concat

local function library(name)
  local functions = {}
  for key, value in rawpairs(host) do
    local member = key:match('^' .. name .. '%.(.+)')
    if member then functions[member] = value end
  end
  return functions
end

local function pairs(value)
  if type(value) == 'userdata' then return host.next, value, nil end
  return rawpairs(value)
end

local function ipairs(value)
  if type(value) == 'userdata' then return host.nextIndex, value, 0 end
  return rawipairs(value)
end

local JValue, JArray, JMap, JFormMap = library 'JValue', library 'JArray', library 'JMap', library 'JFormMap'

function JArray.objectWithArray(values)
  local array = JArray.objectWithSize(#values)
  for index, value in ipairs(values) do array[index] = value end
  return array
end

for _, script in rawipairs { JMap, JFormMap } do
  local object = script.object
  function script.objectWithTable(values)
    local map = object()
    for key, value in pairs(values) do map[key] = value end
    return map
  end
end

-- A container's type is its library, as in JValue.typeOf(value) == JArray.
local scripts = { JArray = JArray, JMap = JMap, JFormMap = JFormMap }
local function typeOf(container) return scripts[host.kind(container)] end
local function isEqualToTypeOf(script, container) return script == typeOf(container) end
for name, script in rawpairs(scripts) do
  script.typeName, script.typeOf, script.isEqualToTypeOf = name, typeOf, isEqualToTypeOf
end
JValue.typeOf, JValue.isEqualToTypeOf = typeOf, isEqualToTypeOf

local jc = {}

function jc.count(collection, test)
  local count = 0
  for _, value in pairs(collection) do
    if test(value) then count = count + 1 end
  end
  return count
end

function jc.find(collection, test)
  for key, value in pairs(collection) do
    if test(value) then return key end
  end
  return nil
end

function jc.filter(collection, test)
  local kept = JArray.object()
  for _, value in pairs(collection) do
    if test(value) then JArray.insert(kept, value) end
  end
  return kept
end

function jc.apply(collection, action)
  for _, value in pairs(collection) do
    if action(value) then return end
  end
end

function jc.less(limit) return function(value) return value < limit end end
function jc.greater(limit) return function(value) return value > limit end end

-- The plugin's folds read a first value before they look whether there is one.
local function checkFoldable(collection, path)
  if type(collection) == 'userdata' and #collection == 0 and (path or typeOf(collection) == JArray) then
    error('there is nothing to accumulate in an empty ' .. host.kind(collection), 3)
  end
end

function jc.accumulateValues(collection, combine, path)
  checkFoldable(collection, path)
  local started, soFar = false, nil
  for _, value in pairs(collection) do
    if path then value = JValue.solvePath(value, path) end
    if started then soFar = combine(value, soFar) else started, soFar = true, value end
  end
  return soFar
end

function jc.accumulateKeys(collection, combine)
  checkFoldable(collection)
  local soFar
  for key in pairs(collection) do
    if soFar == nil then soFar = key else soFar = combine(soFar, key) end
  end
  return soFar
end

-- Where LuaJIT's library does more than Lua 5.1's.
local format, rep, log, rawxpcall = string.format, string.rep, math.log, xpcall
function string.format(pattern, ...)
  local count, values, position = select('#', ...), { ... }, 0
  pattern = tostring(pattern):gsub('%%([-+ #0]*%d*)(%.?%d*)(.)', function(flags, precision, kind)
    if kind == '%' then return nil end
    position = position + 1
    local value = values[position]
    if kind == 's' and position <= count then values[position] = tostring(value) end
    if kind:find('[di]') and type(value) == 'number' and math.abs(value) >= 2 ^ 31 then
      values[position] = math.modf(value)
      return '%' .. flags .. '.0f'
    end
  end)
  return format(pattern, unpack(values, 1, count))
end
function string.rep(text, count, separator)
  if separator == nil or count < 1 then return rep(text, count) end
  return rep(text .. separator, count - 1) .. text
end
function math.log(number, base) return base and log(number) / log(base) or log(number) end
local function xpcall(action, handler, ...)
  local count, values = select('#', ...), { ... }
  return rawxpcall(function() return action(unpack(values, 1, count)) end, handler)
end
string.dump = nil

-- What the manual promises and the plugin lacks is found through __index, so that its use can be reported.
local function promised(functions, prefix)
  return function(_, name)
    if functions[name] ~= nil then host.differs(prefix .. name) end
    return functions[name]
  end
end

local time, date = os.time, os.date
local function now() return time() + math.floor(host.clock()) end
local limitedOs = setmetatable({ time = function(fields) return fields and time(fields) or now() end }, {
  __index = promised({
    clock = host.clock,
    difftime = os.difftime,
    date = function(pattern, moment) return date(pattern, moment or now()) end,
  }, 'os.'),
})

local globals = {
  _VERSION = _VERSION, assert = assert, error = error, next = next, pcall = pcall, xpcall = xpcall,
  pairs = pairs, ipairs = ipairs, tonumber = tonumber, tostring = tostring,
  rawequal = rawequal, rawget = rawget, rawset = rawset,
  math = math, string = string, table = table, coroutine = coroutine, os = limitedOs, bit = library 'bit',
  JValue = JValue, JArray = JArray, JMap = JMap, JFormMap = JFormMap, Form = host.Form,
}

function globals.type(value)
  local name = type(value)
  return name == 'userdata' and 'cdata' or name
end

function globals.print(...)
  local parts = {}
  for index = 1, select('#', ...) do parts[index] = tostring((select(index, ...))) end
  host.print(concat(parts, '\t'))
end

local moduleEnvironment, codeEnvironment, setByModules = {}, {}, {}
local LOADING, modules = {}, { jc = { jc } }

-- Gives a list of the module's result, or nil if there is no such module.
local function findModule(name, byGlobal)
  local key = name:lower()
  if modules[key] == LOADING then error('module "' .. name .. '" requires itself', 3) end
  if modules[key] then return modules[key] end
  local chunk = host.module(name, byGlobal)
  if chunk == nil then return nil end
  if type(chunk) == 'string' then error(chunk, 0) end
  modules[key] = LOADING
  local ok, result = pcall(setfenv(chunk, moduleEnvironment), name)
  modules[key] = ok and { result } or nil
  if not ok then error(result, 0) end
  return modules[key]
end

function globals.jrequire(name)
  local module = findModule(tostring(name), false)
  if not module then error('there is no module "' .. tostring(name) .. '" in SKSE/Plugins/JCData/lua', 2) end
  return module[1]
end

local manualOnly = promised({
  require = globals.jrequire, bit32 = library 'bit32', select = select, unpack = unpack,
  setmetatable = setmetatable, getmetatable = getmetatable,
}, '')

local function global(environment, name)
  if setByModules[name] ~= nil then return setByModules[name] end
  if globals[name] ~= nil then return globals[name] end
  if name == '_G' then return environment end
  if name == 'JDB' then return host.JDB() end
  return manualOnly(environment, name)
end

setmetatable(moduleEnvironment, {
  __metatable = false,
  __index = function(environment, name)
    local value = global(environment, name)
    if value ~= nil or name ~= 'jc' then return value end
    host.differs('jc')
    return jc
  end,
  __newindex = function(_, name, value)
    host.differs('=')
    setByModules[name] = value
  end,
})

setmetatable(codeEnvironment, {
  __metatable = false,
  __index = function(environment, name)
    local value = global(environment, name)
    if value ~= nil or type(name) ~= 'string' then return value end
    local module = findModule(name, true)
    if module and module[1] ~= nil then return module[1] end
    return setByModules[name]
  end,
  __newindex = function(_, name)
    error('only a module may set a global; write "local ' .. tostring(name) .. '"', 2)
  end,
})

local randomseed = math.randomseed
local function evaluate(chunk, object, seed)
  if seed then randomseed(seed) end
  if type(chunk) == 'string' then return false, chunk end
  local ok, result = pcall(setfenv(chunk, codeEnvironment), object)
  return ok, result
end

for name in rawpairs(_G) do
  if globals[name] == nil and name ~= '_G' then _G[name] = nil end
end
_G.os, _G.print = nil, nil

local handleMetatable = {
  __index = host.get, __newindex = host.set, __len = host.count, __tostring = host.describe, __metatable = false,
}
return evaluate, handleMetatable, setmetatable({}, { __mode = 'v' })
`;
