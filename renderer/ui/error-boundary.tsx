import { Component, type ReactNode } from 'react'
import { messageOf } from '../../core/level/input-error.ts'
import { Button } from './button.tsx'

/** Keeps a fault in one panel from taking the window, and the unsaved level, with it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {}

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) }
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children
    return (
      <div className="empty" role="alert">
        <p>This panel failed: {this.state.fault}. Your level is unharmed.</p>
        <Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>
      </div>
    )
  }
}
