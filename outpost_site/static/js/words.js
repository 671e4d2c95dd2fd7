// Scripts hold no sentences. They read them from data attributes, which the templates translate.

// Puts values into the sentence's {placeholders}.
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const { lang: LANGUAGE } = document.documentElement;
export const { thousands: THOUSANDS } = document.documentElement.dataset;

// The browser's own way differs from the server's in Spanish and French, so a figure would change as it is redrawn.
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, THOUSANDS);

// Someone's own text sets its direction, and leaves the sentence around it in order.
export const isolated = (text) => `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
