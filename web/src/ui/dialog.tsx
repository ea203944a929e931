import { X } from 'lucide-react';
import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { createStore } from '@/lib/store';
import { Button } from './button';
import { Form, type FormProps } from './form';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    // Closing it before it is removed gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={id}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <Button variant="quiet" small icon={X} aria-label="Close" onClick={onClose} />
      </header>
      <div className="stack">{children}</div>
    </dialog>
  );
}

/** A form in a dialog, which closes once onSubmit has succeeded. */
export function FormDialog({ title, onClose, wide, onSubmit, ...form }: DialogProps & FormProps) {
  const submit = async (data: FormData) => {
    await onSubmit(data);
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose} wide={wide}>
      <Form {...form} onSubmit={submit} onCancel={onClose} />
    </Dialog>
  );
}

interface Question {
  title: string;
  /** What will follow. */
  body: ReactNode;
  /** The label of the button that agrees, such as "Delete the secret". */
  action: string;
  danger?: boolean;
  /** Its error is shown in the dialog, which then stays open. */
  run: () => unknown;
}

const question = createStore<Question | null>(null);

/** Asks before something final is done. */
export const confirm = (asked: Question) => question.set(asked);

export function Confirmation() {
  const asked = question.useValue();
  const [path] = useLocation();
  // The browser's Back works behind a dialog, and may lead to another record or environment.
  useEffect(() => () => question.set(null), [path]);
  if (!asked) return null;
  // Its answer may have led to another question, which stays.
  const close = () => question.get() === asked && question.set(null);
  return (
    <FormDialog
      key={asked.title}
      title={asked.title}
      submit={asked.action}
      danger={asked.danger}
      onSubmit={asked.run}
      onClose={close}
    >
      <div>{asked.body}</div>
    </FormDialog>
  );
}
