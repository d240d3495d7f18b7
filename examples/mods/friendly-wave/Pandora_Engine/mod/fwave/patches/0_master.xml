<!-- Only the names. A mod that plays something also adds a clip, and a transition that leads to it. -->
<patch>
  <append>
    <edit path="#0106/eventNames">
      <hkcstring>FW_WaveHello</hkcstring>
    </edit>
    <edit path="#0108/eventInfos">
      <hkobject>
        <hkparam name="flags">0</hkparam>
      </hkobject>
    </edit>
    <edit path="#0106/variableNames">
      <hkcstring>FW_WaveSpeed</hkcstring>
    </edit>
    <edit path="#0108/variableInfos">
      <hkobject>
        <hkparam name="role">
          <hkobject>
            <hkparam name="role">ROLE_DEFAULT</hkparam>
            <hkparam name="flags">0</hkparam>
          </hkobject>
        </hkparam>
        <hkparam name="type">VARIABLE_TYPE_REAL</hkparam>
      </hkobject>
    </edit>
    <edit path="#0107/wordVariableValues">
      <hkobject>
        <!-- The bits of the Float 1. -->
        <hkparam name="value">1065353216</hkparam>
      </hkobject>
    </edit>
  </append>
</patch>
