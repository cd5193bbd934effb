// A double click, or an Enter that is held down, counts as one press.
//
// This is done for the whole page rather than in each button, since the first press often changes the page, and
// the second would land on whatever has taken the button's place: the next node's Delete, or a question's "yes".

const CONTROLS = "button, a, canvas";

/** A control with `data-repeats`, such as Step or Undo, still takes each of a quick run of presses. */
export function ignoreDoublePresses(): void {
  let pressed: Element | null = null;
  const screen = (event: Event, isRepeat: boolean): void => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (!isRepeat) pressed = control;
    else if (control && !(control === pressed && control.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", (event) => screen(event, event.detail > 1), { capture: true });
  addEventListener("keydown", (event) => event.key === "Enter" && screen(event, event.repeat), {
    capture: true,
  });
}
