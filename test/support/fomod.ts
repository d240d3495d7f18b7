export const folder = (source: string, more = '') => `<folder source="${source}" destination="" ${more}/>`;

export const flagIs = (name: string, value = 'On') => `<flagDependency flag="${name}" value="${value}"/>`;

export function option(name: string, { files = folder(name), type = 'Optional', flag = '', descriptor = '' } = {}) {
  return `<plugin name="${name}"><description>About ${name}</description><files>${files}</files>
    ${flag && `<conditionFlags><flag name="${flag}">On</flag></conditionFlags>`}
    <typeDescriptor>${descriptor || `<type name="${type}"/>`}</typeDescriptor></plugin>`;
}

export function step(name: string, type: string, options: string[], visible = '') {
  return `<installStep name="${name}">${visible && `<visible>${visible}</visible>`}<optionalFileGroups>
    <group name="Pick" type="${type}"><plugins order="Explicit">${options.join('')}</plugins></group>
    </optionalFileGroups></installStep>`;
}

export function moduleConfig(steps: string[], { required = folder('Core'), more = '' } = {}) {
  return `<?xml version="1.0" encoding="utf-16"?>
<config xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><moduleName>Sips &amp; Bites</moduleName>
<requiredInstallFiles>${required}</requiredInstallFiles>
<installSteps order="Explicit">${steps.join('')}</installSteps>${more}</config>`;
}
