// Apart from the tables of events, which the SDK would otherwise have to carry for the sake of this one name.

/** Carries any custom event. Whoever shows it gives it the name and the fields that it holds. */
export const CUSTOM_EVENT = ".";
