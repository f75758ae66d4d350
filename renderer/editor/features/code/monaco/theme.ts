import { editor as monaco } from 'monaco-editor/editor'

/** Monaco's name for a colour, and the design token that it takes. */
const SURFACES = {
  'editor.background': 'surface',
  'editor.foreground': 'text',
  'editor.lineHighlightBackground': 'surface-raised',
  'editor.rangeHighlightBackground': 'surface-raised',
  'editor.selectionBackground': 'surface-selected',
  'editorCursor.foreground': 'accent',
  'editorLineNumber.foreground': 'text-quiet',
  'editorLineNumber.activeForeground': 'text',
  'editorIndentGuide.background1': 'line',
  'editorError.foreground': 'error',
  'editorWarning.foreground': 'warning',
  'editorWidget.background': 'surface-raised',
  'editorWidget.border': 'line-strong',
  'editorSuggestWidget.selectedForeground': 'text',
  'editorSuggestWidget.selectedIconForeground': 'text',
  'editorSuggestWidget.focusHighlightForeground': 'accent',
  'quickInputList.focusForeground': 'text',
  'quickInputList.focusBackground': 'surface-selected',
  'list.highlightForeground': 'accent',
  'list.hoverBackground': 'surface-hover',
  'input.background': 'surface-sunken',
  'menu.background': 'surface-raised',
  'menu.foreground': 'text',
  'textLink.foreground': 'accent',
  focusBorder: 'accent',
}

const SYNTAX = {
  '': 'text',
  delimiter: 'text',
  comment: 'text-quiet',
  keyword: 'accent',
  type: 'text',
  string: 'good',
  regexp: 'good',
  number: 'warning',
  'number.hex': 'warning',
}

export function tokenValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()
}

/** Dresses Monaco in the design tokens, now and whenever the theme changes. */
export function followTheme(): void {
  applyTheme()
  new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ['data-theme'] })
}

function applyTheme(): void {
  monaco.defineTheme('foothold', {
    base: document.documentElement.dataset.theme === 'light' ? 'vs' : 'vs-dark',
    inherit: true,
    colors: Object.fromEntries(Object.entries(SURFACES).map(([part, name]) => [part, colourOf(name)])),
    rules: Object.entries(SYNTAX).map(([token, name]) => ({
      token,
      foreground: colourOf(name),
      fontStyle: token === 'comment' ? 'italic' : '',
    })),
  })
  monaco.setTheme('foothold')
}

/** The build shortens #ffffff to #fff, which Monaco refuses. */
function colourOf(name: string): string {
  return tokenValue(name).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3')
}
