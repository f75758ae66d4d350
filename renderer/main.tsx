import './backend/no-eval.ts'
import '@fontsource-variable/inter'
import './ui/tokens.css'
import './ui/controls.css'
import { createRoot } from 'react-dom/client'
import { listenForKeys } from './actions/keyboard.ts'
import { installFeatures, type Feature } from './features.ts'
import { App } from './shell/app.tsx'
import { loadSettings } from './state/settings.ts'
import { reportError } from './ui/notices.ts'

const modules = import.meta.glob<Feature>('./*/feature.{ts,tsx}', { eager: true, import: 'feature' })

await loadSettings().catch(reportError)
installFeatures(Object.values(modules))
listenForKeys()
createRoot(document.getElementById('root') ?? document.body).render(<App />)
