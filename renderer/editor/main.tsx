import '@fontsource-variable/inter'
import '../ui/tokens.css'
import '../ui/controls.css'
import '../ui/floating.css'
import { createRoot } from 'react-dom/client'
import { listenForKeys } from './workbench/actions/keyboard.ts'
import { ALL_FEATURES } from './all-features.ts'
import { installFeatures } from './workbench/feature.ts'
import { App } from './workbench/app.tsx'
import { loadSettings } from './backend/settings.ts'
import { reportError } from '../ui/notices.ts'
import { followPointerFocus } from '../ui/focus.ts'

await loadSettings().catch(reportError)
installFeatures(ALL_FEATURES)
listenForKeys()
followPointerFocus()
createRoot(document.getElementById('root') ?? document.body).render(<App />)
