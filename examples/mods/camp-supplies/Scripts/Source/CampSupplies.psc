ScriptName CampSupplies extends Quest
{Works out what a night in the wild costs, from the files in SKSE/Plugins/CampSupplies.}

String Property Folder = "Data/SKSE/Plugins/CampSupplies/" AutoReadOnly

Int nightsCamped

; Burns the firewood for some nights, and says how it went.
String Function Camp(Int nights = 1)
    Int current = Settings()
    Int wood = JValue.solveInt(current, ".kit[0].count")
    Int perNight = JValue.solveInt(current, ".active.firewoodPerNight")
    Int coldNights = 0
    While nights > 0
        If wood >= perNight
            wood -= perNight
        Else
            coldNights += 1
        EndIf
        nightsCamped += 1
        nights -= 1
    EndWhile
    JValue.solveIntSetter(current, ".kit[0].count", wood)
    Return "Nights so far: " + nightsCamped + ". Without a fire this time: " + coldNights + "."
EndFunction

; Only the game knows how much someone can carry, so a run asks for it.
Bool Function CanCarryKit(Actor carrier)
    Float weight = JValue.evalLuaFlt(Settings(), "return campSupplies.totalWeight(jobject.kit)")
    Return weight <= carrier.GetActorValue("CarryWeight")
EndFunction

Bool Function Cooks(Actor follower)
    Int followers = JValue.readFromFile(Folder + "followers.json")
    Return JMap.getInt(JFormMap.getObj(followers, follower), "cooks")
EndFunction

; JDB owns the settings, so they outlive the ten seconds that a new container gets.
Int Function Settings()
    If !JDB.hasPath(".campSupplies")
        JDB.setObj("campSupplies", JValue.readFromFile(Folder + "settings.json"))
    EndIf
    Return JDB.solveObj(".campSupplies")
EndFunction
