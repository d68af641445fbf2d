/**
 * Makes a double click on any button one click. The second would save twice, press the button that has taken the first
 * one's place, or close the dialog that it opened. A button that is meant to be pressed in a row has `data-repeats`.
 */
export function ignoreDoubleClicks(): void {
  let beganOnButton = false;
  function onClick(event: MouseEvent): void {
    if (event.detail <= 1) {
      beganOnButton = event.target instanceof Element && event.target.closest('button:not([data-repeats])') !== null;
    } else if (beganOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  window.addEventListener('click', onClick, { capture: true });
}
