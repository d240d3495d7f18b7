local jc = jrequire 'jc'

local campSupplies = {}

function campSupplies.totalWeight(kit)
  local total = 0
  for _, supply in ipairs(kit) do
    total = total + supply.weight * supply.count
  end
  return total
end

-- A new JArray of the supplies that weigh less than the limit.
function campSupplies.lighterThan(kit, limit)
  return jc.filter(kit, function(supply) return supply.weight < limit end)
end

return campSupplies
