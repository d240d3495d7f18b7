<mod code="fwave">
  <name>Friendly Wave</name>
  <author>Loadstone</author>
</mod>
