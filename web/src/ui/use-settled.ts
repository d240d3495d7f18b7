import { useEffect, useState } from 'react';

const PAUSE_MS = 200;

/** The value as it was when typing last paused. It must keep its identity between renders. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
